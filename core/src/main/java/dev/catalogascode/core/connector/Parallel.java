package dev.catalogascode.core.connector;

import java.util.Collection;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Does many independent things at once. */
public final class Parallel {
  private Parallel() {}

  /** Does the work for every item on up to that many threads, and throws the first failure. */
  public static <T> void forEach(Collection<T> items, int threads, Consumer<T> work) {
    if (threads <= 1 || items.size() <= 1) {
      items.forEach(work);
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, items.size()));
    try {
      // Unlike a CompletableFuture, these can report a failure when the heap is full.
      for (Future<?> task :
          items.stream().map(item -> pool.submit(() -> work.accept(item))).toList()) {
        task.get();
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for other threads", e);
    } finally {
      pool.shutdownNow();
    }
  }
}
