/* Which libevent this engine behaves as, for programs that ask the
 * preprocessor. */
#ifndef LOOPSCOPE_EVENT2_EVENT_CONFIG_H
#define LOOPSCOPE_EVENT2_EVENT_CONFIG_H

#define EVENT__VERSION "2.1.12-stable"
#define EVENT__NUMERIC_VERSION 0x02010c00
#define EVENT__HAVE_PTHREADS 1

#endif
