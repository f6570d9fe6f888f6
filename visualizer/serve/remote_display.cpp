#include "serve/remote_display.h"

#include <imgui.h>
#include <zlib.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "trace/error.h"
#include "ui/render/screen_text.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

constexpr auto between_frames = 16ms;
constexpr auto between_unseen_frames = 100ms;
constexpr auto between_polls = 40ms;
constexpr auto longest_without_picture = 100ms;  // while input is still being worked through

// The page keeps well within these.
constexpr std::size_t most_waiting_events = 1000;
constexpr std::size_t most_waiting_bytes = 16 << 20;
constexpr std::size_t most_pages_remembered = 1000;

ImGuiContext* make_context() {
  ImGuiContext* const context = ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  return context;
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED);
  packed.resize(size);
  return packed;
}

std::string as_line(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

RemoteDisplay::RemoteDisplay(ServerSettings settings, FontFiles fonts, KeepFiles keep_files)
    : context_(make_context(), ImGui::DestroyContext),
      fonts_(std::move(fonts)),
      keep_files_(std::move(keep_files)),
      server_(std::move(settings), *this) {}

void RemoteDisplay::download(const std::filesystem::path& file) {
  requests_.downloads[server_.offer(file)] = file.filename().string();
}

void RemoteDisplay::connected() {
  page_has_size_ = page_ready_ = page_reads_text_ = false;
  page_.clear();
  header_sent_.clear();
  encoder_.start_afresh();
  // The last page may never have had them.
  requests_.downloads.merge(std::exchange(requests_sent_, {}).downloads);
}

void RemoteDisplay::received(std::string_view text) {
  PageMessage message = read_message(text);
  switch (message.kind) {
    case PageMessage::Kind::hello:
      if (last_numbers_.size() >= most_pages_remembered) last_numbers_.clear();
      page_ = message.page;
      break;
    case PageMessage::Kind::size:
      pixels_ = message.pixels;
      density_ = message.density;
      if (!std::exchange(page_has_size_, true)) page_ready_ = true;
      must_draw_ = true;
      break;
    case PageMessage::Kind::shown:
      page_ready_ = page_has_size_;
      requests_sent_ = {};
      break;
    case PageMessage::Kind::describe:
      page_reads_text_ = must_draw_ = true;
      header_sent_.clear();
      break;
    case PageMessage::Kind::event: accept_event(std::move(message)); break;
  }
}

void RemoteDisplay::accept_event(PageMessage message) {
  std::uint64_t& last = last_numbers_[page_];
  if (message.number <= last) return;
  const std::size_t bytes = message.event.text.size() + message.event.name.size();
  if (waiting_.size() >= most_waiting_events || waiting_bytes_ + bytes > most_waiting_bytes)
    throw Error("too many events are waiting");
  last = message.number;
  waiting_bytes_ += bytes;
  waiting_.push_back({page_, std::move(message.event)});
}

void RemoteDisplay::uploaded(std::string_view body) {
  dropped_ = keep_files_(read_upload(body));
  must_draw_ = true;
}

void RemoteDisplay::turn(Screen& screen) {
  std::vector<KeyPress> keys;
  const bool touched = input_.release_key() || screen.awaits_field() || take_input(screen, keys);
  const bool urgent = std::exchange(must_draw_, false) || touched;
  if (screen.poll() || urgent) frames_owed_ = frames_after_a_change;

  const auto now = std::chrono::steady_clock::now;
  const auto next_frame = [&] {
    return drawn_at_ + (page_is_ready() ? between_frames : between_unseen_frames);
  };
  if (urgent || (frames_owed_ > 0 && now() >= next_frame())) draw(screen, keys);
  const bool caught_up = waiting_.empty() || now() - sent_at_ > longest_without_picture;
  if (frame_unsent_ && page_is_ready() && caught_up) send_picture(screen);

  std::chrono::microseconds rest = between_polls;
  if (frames_owed_ > 0) rest = std::min(rest, duration_cast<decltype(rest)>(next_frame() - now()));
  server_.wait(touched || must_draw_ || !waiting_.empty() ? 0us : rest);
}

// One key or click a frame, so that each acts on what the one before has left.
bool RemoteDisplay::take_input(Screen& screen, std::vector<KeyPress>& keys) {
  const bool any = !waiting_.empty();
  for (bool passing = true; passing && !waiting_.empty(); waiting_.pop_front()) {
    const PageEvent& event = waiting_.front().event;
    if (const auto press = input_.take(event, screen, css_scale_)) keys.push_back(*press);
    waiting_bytes_ -= event.text.size() + event.name.size();
    passing = event.passing;
  }
  return any;
}

void RemoteDisplay::draw(Screen& screen, std::span<const KeyPress> keys) {
  const Time now = std::chrono::steady_clock::now();
  const std::chrono::duration<float> elapsed = now - std::exchange(drawn_at_, now);
  ImGui::GetIO().DeltaTime = std::clamp(elapsed.count(), 0.0001F, 60.0F);
  css_scale_ = screen.scale_in({static_cast<float>(pixels_.width) / density_,
                                static_cast<float>(pixels_.height) / density_});
  const Pass pass{.pixels = pixels_,
                  .scale = css_scale_ * density_,
                  .keys = keys,
                  .shown = page_reads_text_ ? &shown_ : nullptr,
                  .images = &images_};
  screen.dropped = std::exchange(dropped_, {});
  shown_.clear();
  const bool rebuilt = prepare_fonts(fonts_, pass);
  lay_out(screen, fonts_, pass);
  --frames_owed_;
  // A frame that lacked some letters is never seen.
  frame_unsent_ = encoder_.note_frame(rebuilt) && !fonts_.stale();
  must_draw_ = !frame_unsent_;
  if (auto copied = input_.take_copied()) requests_.copy = std::move(copied);
}

// Deflated: a line of JSON about the page, one of requests, one of the screen's text, the picture.
void RemoteDisplay::send_picture(const Screen& screen) {
  frame_unsent_ = false;
  const bool settled = frames_owed_ == 0;
  const ImVec4 backdrop = ImGui::GetStyle().Colors[ImGuiCol_WindowBg];
  const auto untaken = std::ranges::count(waiting_, page_, &WaitingEvent::page);
  std::string header = as_line({{"taken", last_numbers_[page_] - untaken},
                                {"size", {pixels_.width, pixels_.height}},
                                {"backdrop", {backdrop.x, backdrop.y, backdrop.z}},
                                {"settled", page_reads_text_ && settled},
                                {"state", page_state_json(screen, css_scale_)}});
  nlohmann::json requests = nlohmann::json::object();
  if (requests_.copy) requests["copy"] = *requests_.copy;
  if (requests_.choose_files) requests["chooseFiles"] = true;
  if (!requests_.downloads.empty()) requests["downloads"] = requests_.downloads;

  const PictureEncoder::Picture picture = encoder_.encode(pixels_, css_scale_ * density_);
  if (!picture.changed && header == header_sent_ && requests.empty()) return;
  const std::string text = page_reads_text_ ? screen_text_json(shown_, css_scale_, settled) : "";
  server_.send(deflated(header + as_line(requests) + text + '\n' + picture.bytes));
  header_sent_ = std::move(header);
  requests_sent_ = std::exchange(requests_, {});
  page_ready_ = false;
  sent_at_ = std::chrono::steady_clock::now();
}

}  // namespace loopscope
