package dev.catalogascode.iceberg.client;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.iceberg.jdbc.JdbcClientPool;

/**
 * A JDBC catalog's connections, for more threads than there are of them. In Iceberg's own queue a
 * thread can miss its turn, and then sleeps for a second.
 */
final class QueuedPool extends JdbcClientPool {
  private final Semaphore turns;

  QueuedPool(String uri, Map<String, String> properties) {
    super(uri, properties);
    turns = new Semaphore(poolSize());
  }

  @Override
  public <R> R run(Action<R, Connection, SQLException> action, boolean retry)
      throws SQLException, InterruptedException {
    turns.acquire();
    try {
      return super.run(action, retry);
    } finally {
      turns.release();
    }
  }
}
