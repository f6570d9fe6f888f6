/* Marks what the shared library offers. All else stays inside. */
#ifndef LOOPSCOPE_EVENT2_VISIBILITY_H
#define LOOPSCOPE_EVENT2_VISIBILITY_H

#include <event2/event-config.h>

#define EVENT2_EXPORT_SYMBOL __attribute__((visibility("default")))
#define EVENT2_CORE_EXPORT_SYMBOL EVENT2_EXPORT_SYMBOL

#endif
