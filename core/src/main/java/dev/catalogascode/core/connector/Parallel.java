package dev.catalogascode.core.connector;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Reads many things at once, since each is a round trip. */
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
      items.stream()
          .map(item -> CompletableFuture.runAsync(() -> work.accept(item), pool))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    } finally {
      pool.shutdownNow();
    }
  }
}
