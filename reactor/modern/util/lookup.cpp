// Finding the addresses of a host by its name (evutil.c). libevent
// makes up for systems that cannot. On Linux the C library does it.
#include <event2/util.h>

// Blocks until the answer comes, however long a server takes.
int evutil_getaddrinfo(const char* host, const char* service,
                       const addrinfo* hints, addrinfo** results) {
  // Without hints getaddrinfo would assume flags. libevent has
  // none.
  const addrinfo anything{};
  return getaddrinfo(host, service, hints ? hints : &anything,
                     results);
}

void evutil_freeaddrinfo(addrinfo* results) {
  freeaddrinfo(results);
}

// Programs print these, so they are the words that libevent gives,
// and not the C library's.
const char* evutil_gai_strerror(int error) {
  switch (error) {
    case 0: return "No error";
    case EVUTIL_EAI_CANCEL: return "Request canceled";
    case EAI_BADFLAGS: return "invalid value for ai_flags";
    case EAI_NONAME:
      return "nodename nor servname provided, or not known";
    case EAI_AGAIN: return "temporary failure in name resolution";
    case EAI_FAIL:
      return "non-recoverable failure in name resolution";
    case EAI_NODATA: return "no address associated with nodename";
    case EAI_SERVICE:
      return "servname not supported for ai_socktype";
    case EAI_ADDRFAMILY:
      return "address family for nodename not supported";
    case EAI_MEMORY: return "memory allocation failure";
    case EAI_SYSTEM: return "system error";
    default: return gai_strerror(error);
  }
}
