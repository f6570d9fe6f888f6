// Which files a submission and its compiler may use. supervisor/sandbox.h holds them to that.
#pragma once

#include "runner/system/process.h"

namespace loopscope {

// Why this system cannot make a sandbox, if it cannot.
std::optional<std::string> obstacle_to_sandbox();

// `folder` holds the sources, and nothing that is secret.
void put_compiler_in_sandbox(Command& command, const std::filesystem::path& folder,
                             const std::filesystem::path& output_folder);
void put_program_in_sandbox(Command& command, const std::filesystem::path& folder);

}  // namespace loopscope
