/* Included ahead of each C source. GCC 14 and Clang 16 made errors of these, which most programs
 * from libevent 1.4's day have. They stay warnings. */
#if !defined(__cplusplus) && (defined(__clang__) || __GNUC__ >= 14)
#pragma GCC diagnostic warning "-Wimplicit-function-declaration"
#pragma GCC diagnostic warning "-Wimplicit-int"
#pragma GCC diagnostic warning "-Wincompatible-pointer-types"
#pragma GCC diagnostic warning "-Wint-conversion"
#ifdef __clang__
#pragma GCC diagnostic warning "-Wreturn-type"
#else
#pragma GCC diagnostic warning "-Wdeclaration-missing-parameter-type"
#pragma GCC diagnostic warning "-Wreturn-mismatch"
#endif
#endif
