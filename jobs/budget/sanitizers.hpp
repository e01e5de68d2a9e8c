#pragma once

// Whether a sanitizer has taken the place of the allocator.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GAMESWEEP_SANITIZED 1
#elif defined(__has_feature)
#define GAMESWEEP_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define GAMESWEEP_SANITIZED 0
#endif
