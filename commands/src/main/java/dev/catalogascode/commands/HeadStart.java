package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.core.store.Store;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads the store and connects to the catalogs while the definition files are still being read. */
final class HeadStart {
  private static final int PATIENCE_SECONDS = 1;

  private final Diagnostics found = new Diagnostics();
  private final CompletableFuture<Map<ObjectId, AppliedObject>> applied;
  private final CompletableFuture<?> connected;

  /** Starts both. What connecting reports is kept back until {@link #finish}. */
  HeadStart(Store store, Consumer<Diagnostics> connect) {
    applied = CompletableFuture.supplyAsync(store::applied, HeadStart::inBackground);
    connected = CompletableFuture.runAsync(() -> connect.accept(found), HeadStart::inBackground);
  }

  /** A new thread has the caller's context class loader, which Maven's resolver needs. */
  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "head start");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for both, and returns what the project has applied. */
  Map<ObjectId, AppliedObject> finish(Diagnostics diagnostics) {
    try {
      connected.join();
      found.sorted().forEach(diagnostics::add);
      return applied.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CatalogException known ? known : e;
    }
  }

  /** Lets both end, but does not keep errors in the files waiting for a server that is silent. */
  void abandon() {
    CompletableFuture.allOf(applied, connected)
        .handle((result, failure) -> true)
        .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }
}
