// Keeps a submission, or its compiler, from the rest of the machine. Landlock says which files it
// can open. A seccomp filter refuses the network, and what older kernels' Landlock lets through.
#pragma once

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

namespace loopscope::supervisor {

// Below 1 if the kernel has no Landlock.
inline long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

// Each word is ":r" or ":w" and a path. One that does not exist is passed over.
inline bool restrict_files(std::span<char* const> paths) {
  // The headers may be older than the kernel, so it is offered every right, and then fewer.
  struct {
    std::uint64_t files = (1 << 20) - 1;
    std::uint64_t network = 0;
    std::uint64_t scopes = landlock_version() >= 6 ? 3 : 0;  // abstract sockets, and signals
  } handled;
  long rules = -1;
  while ((rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)) < 0) {
    if (errno != EINVAL || (handled.files >>= 1) == 0) return false;
  }
  constexpr std::uint64_t read_file = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
  constexpr std::uint64_t make_device =
      LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
  for (const char* word : paths) {
    const int opened = open(word + 2, O_PATH | O_CLOEXEC);
    struct stat status{};
    if (fstat(opened, &status) != 0) continue;
    std::uint64_t rights =
        word[1] == 'w' ? handled.files & ~make_device : read_file | LANDLOCK_ACCESS_FS_READ_DIR;
    if (!S_ISDIR(status.st_mode)) rights &= read_file | LANDLOCK_ACCESS_FS_WRITE_FILE;
    const landlock_path_beneath_attr rule{rights, opened};
    if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
      return false;
  }
  return syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

class CallFilter {
 public:
  // Calls are known by number, so those of another architecture are refused.
  CallFilter() {
#ifdef __x86_64__
    constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#else
    constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#endif
    load(offsetof(seccomp_data, arch));
    add(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0);
    give(refusal);
    // Newer ones include fchmodat2 and setxattrat. The C library does without what is not there.
    load(offsetof(seccomp_data, nr));
    add(BPF_JMP | BPF_JGT | BPF_K, SYS_landlock_restrict_self, 0, 1);
    give(SECCOMP_RET_ERRNO | ENOSYS);
  }

  void refuse(std::initializer_list<std::uint32_t> calls) {
    load(offsetof(seccomp_data, nr));
    for (const std::uint32_t call : calls) {
      add(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1);
      give(refusal);
    }
  }

  // Refuses the call unless the argument, masked, has one of the values.
  void require(std::uint32_t call, std::size_t argument, std::initializer_list<int> values,
               std::uint32_t mask = ~0U) {
    auto left = static_cast<std::uint8_t>(values.size());
    load(offsetof(seccomp_data, nr));
    add(BPF_JMP | BPF_JEQ | BPF_K, call, 0, left + 3);
    load(offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t));
    add(BPF_ALU | BPF_AND | BPF_K, mask);
    for (const int value : values) add(BPF_JMP | BPF_JEQ | BPF_K, value, left--, 0);
    give(refusal);
  }

  bool install() {
    give(SECCOMP_RET_ALLOW);
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  }

 private:
  static constexpr std::uint32_t refusal = SECCOMP_RET_ERRNO | EACCES;

  void add(std::uint16_t operation, std::uint32_t value, std::uint8_t yes = 0,
           std::uint8_t no = 0) {
    code_.push_back({operation, yes, no, value});
  }
  void load(std::size_t offset) { add(BPF_LD | BPF_W | BPF_ABS, offset); }
  void give(std::uint32_t result) { add(BPF_RET | BPF_K, result); }

  std::vector<sock_filter> code_;
};

// It may listen with TCP, for loopscope's clients. A compiler's linker needs chmod.
inline bool restrict_calls(bool is_program) {
  CallFilter filter;
  filter.refuse({SYS_connect, SYS_io_uring_setup, SYS_keyctl, SYS_add_key, SYS_request_key,
                 SYS_unshare, SYS_pidfd_open, SYS_shmget, SYS_shmat, SYS_msgget, SYS_semget});
  filter.require(SYS_socket, 0, {AF_INET, AF_INET6});
  filter.require(SYS_socket, 1, {SOCK_STREAM}, 0xf);
  filter.require(SYS_socket, 2, {0, IPPROTO_TCP});
  filter.require(SYS_sendto, 3, {0}, MSG_FASTOPEN);
  filter.require(SYS_sendmsg, 2, {0}, MSG_FASTOPEN);
  filter.require(SYS_sendmmsg, 3, {0}, MSG_FASTOPEN);
  if (!is_program) return filter.install();

  filter.refuse({SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_truncate, SYS_utimensat,
                 SYS_setxattr, SYS_lsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_tkill,
                 SYS_setpriority, SYS_pidfd_send_signal});
#ifdef SYS_chmod
  filter.refuse({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat});
#endif
  for (const int call :
       {SYS_kill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64})
    filter.require(call, 0, {0, getpid()});
  return filter.install();
}

// Returns false, with errno set, if it cannot. The environment may hold secrets, so it goes too.
inline bool enter_sandbox(std::span<char* const> paths, bool is_program) {
  const char* const inherited = std::getenv("PATH");
  const std::string folders = inherited ? inherited : "/usr/bin:/bin";
  clearenv();
  setenv("PATH", folders.c_str(), 1);
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  return chdir(paths.front() + 2) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         restrict_files(paths) && syscall(SYS_capset, &header, none.data()) == 0 &&
         restrict_calls(is_program);
}

}  // namespace loopscope::supervisor
