#include "web/parts.h"

#include <nlohmann/json.hpp>
#include <set>

#include "course/text/write_if_missing.h"
#include "trace/error.h"
#include "web/browser.h"

namespace loopscope {
namespace {

void unpack(const std::string& part) {
  const nlohmann::json files = nlohmann::json::from_cbor(part);
  for (const auto& [path, content] : files.items()) {
    const auto& bytes = content.get_binary();
    write_if_missing(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
}

}  // namespace

bool have_part(const std::string& name) {
  static std::set<std::string> unpacked;
  if (unpacked.contains(name)) return true;
  const auto arrived = browser()["parts"].call<emscripten::val>("take", name);
  if (arrived.isNull()) return false;
  if (arrived.isString()) throw Error(arrived.as<std::string>());
  unpack(arrived.as<std::string>());
  unpacked.insert(name);
  return true;
}

}  // namespace loopscope
