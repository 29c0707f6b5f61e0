package dev.catalogascode.hive.client;

import dev.catalogascode.core.connector.SilenceWatch;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Connections that are opened on demand, and each used by one thread at a time. */
final class Pool<C> {
  private final Supplier<C> opener;
  private final Consumer<C> closer;
  private final SilenceWatch watch;
  private final Queue<C> idle = new ConcurrentLinkedQueue<>();

  Pool(Supplier<C> opener, Consumer<C> closer, SilenceWatch watch) {
    this.opener = opener;
    this.closer = connection -> watch.close(() -> closer.accept(connection));
    this.watch = watch;
  }

  /** After a failure the connection is in an unknown state, so it is not used again. */
  <T> T use(Function<C, T> work) {
    C connection = Optional.ofNullable(idle.poll()).orElseGet(opener);
    try {
      T result = work.apply(connection);
      idle.add(connection);
      return result;
    } catch (RuntimeException e) {
      watch.notice(e);
      closer.accept(connection);
      throw e;
    }
  }

  void close() {
    idle.forEach(closer);
    idle.clear();
  }
}
