// Text as network protocols have it (evutil.c, evutil_time.c). The
// C library follows the user's language, which a protocol must not.
#include <event2/util.h>

#include <array>

namespace {

char ascii_lower(char letter) {
  const bool is_capital = letter >= 'A' && letter <= 'Z';
  return is_capital ? static_cast<char>(letter - 'A' + 'a')
                    : letter;
}

constexpr std::array day_names{"Sun", "Mon", "Tue", "Wed",
                               "Thu", "Fri", "Sat"};
constexpr std::array month_names{"Jan", "Feb", "Mar", "Apr",
                                 "May", "Jun", "Jul", "Aug",
                                 "Sep", "Oct", "Nov", "Dec"};

}  // namespace

// The first letters that differ decide: -1 or 1. Otherwise 0.
int evutil_ascii_strncasecmp(const char* a, const char* b,
                             size_t most) {
  for (size_t i = 0; i < most; ++i) {
    const char left = ascii_lower(a[i]);
    const char right = ascii_lower(b[i]);
    if (left != right) return left < right ? -1 : 1;
    if (left == '\0') break;
  }
  return 0;
}

int evutil_ascii_strcasecmp(const char* a, const char* b) {
  return evutil_ascii_strncasecmp(a, b, SIZE_MAX);
}

// A date with a day or a month that does not exist gives -1.
int evutil_date_rfc1123(char* text, size_t room, const tm* date) {
  tm today{};
  if (!date) {
    const time_t now = time(nullptr);
    date = gmtime_r(&now, &today);
  }
  const auto day = static_cast<size_t>(date->tm_wday);
  const auto month = static_cast<size_t>(date->tm_mon);
  if (day >= day_names.size() || month >= month_names.size()) {
    return -1;
  }
  return evutil_snprintf(text, room,
                         "%s, %02d %s %4d %02d:%02d:%02d GMT",
                         day_names[day], date->tm_mday,
                         month_names[month], 1900 + date->tm_year,
                         date->tm_hour, date->tm_min, date->tm_sec);
}
