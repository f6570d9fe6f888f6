// The engine's insides, without its macros for fields: the model has fields of the same names.
#pragma once

#include "modern/bufferevents/bufferevent.h"
#include "modern/internal/events.h"

#undef ev_arg
#undef ev_callback
#undef ev_closure
#undef ev_flags
#undef ev_io_timeout
#undef ev_ncalls
#undef ev_pncalls
#undef ev_pri
