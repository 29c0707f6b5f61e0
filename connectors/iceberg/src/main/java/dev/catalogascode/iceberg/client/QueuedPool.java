package dev.catalogascode.iceberg.client;

import dev.catalogascode.core.connector.Timeouts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.iceberg.jdbc.JdbcClientPool;

/**
 * A JDBC catalog's connections, for more threads than there are of them. In Iceberg's own queue a
 * thread can miss its turn, and then sleeps for a second.
 */
final class QueuedPool extends JdbcClientPool {
  private final Semaphore turns;
  private final Map<String, String> properties;

  QueuedPool(String uri, Map<String, String> properties) {
    super(uri, properties);
    this.properties = properties;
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

  @Override
  protected Connection newClient() {
    return Timeouts.connect(
        "the catalog's database",
        properties,
        () -> {
          Connection connection = super.newClient();
          limitSilence(connection);
          return connection;
        });
  }

  private void limitSilence(Connection connection) throws SQLException {
    try {
      if (connection.getNetworkTimeout() == 0) {
        connection.setNetworkTimeout(Runnable::run, (int) Timeouts.of(properties).toMillis());
      }
    } catch (SQLFeatureNotSupportedException hasNoNetwork) {
      // An embedded database may say so.
      return;
    }
  }

  /** A statement that got no answer may have run, so it is not sent again. */
  @Override
  protected boolean isConnectionException(Exception failure) {
    return !Timeouts.isSilence(failure) && super.isConnectionException(failure);
  }
}
