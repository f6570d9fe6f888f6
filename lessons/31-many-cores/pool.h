/* A thread pool: a queue of jobs, and workers that take them.
   It knows nothing of sockets or of loops. */
#include <pthread.h>

struct job {
  void (*run)(void *);
  void *arg;
  struct job *next;
};

static struct job *first_job, **last_job = &first_job;
static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_job = PTHREAD_COND_INITIALIZER;

static void submit(struct job *job) {
  pthread_mutex_lock(&pool_lock);
  job->next = NULL;
  *last_job = job;
  last_job = &job->next;
  pthread_cond_signal(&has_job);
  pthread_mutex_unlock(&pool_lock);
}

static void *worker(void *unused) {
  for (;;) {
    pthread_mutex_lock(&pool_lock);
    while (!first_job) pthread_cond_wait(&has_job, &pool_lock);
    struct job *job = first_job;
    first_job = job->next;
    if (!first_job) last_job = &first_job;
    pthread_mutex_unlock(&pool_lock);
    job->run(job->arg);
  }
}
