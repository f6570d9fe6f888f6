// A file of the user's, for the editor.
#pragma once

#include <filesystem>
#include <memory>

#include "ui/editor/text_file.h"

namespace loopscope {

// Its unsaved text is kept in the folder `drafts`.
std::unique_ptr<TextFile> open_edited_file(const std::filesystem::path& path,
                                           const std::filesystem::path& drafts);

}  // namespace loopscope
