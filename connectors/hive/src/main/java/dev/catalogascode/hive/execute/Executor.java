package dev.catalogascode.hive.execute;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.UnknownOutcomeException;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.hive.client.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Runs steps. Each of a step's statements commits by itself. */
public record Executor(Server server) {
  public void execute(Step step) {
    server.withConnection(connection -> run(step.statements(), connection));
  }

  private static void run(List<String> statements, Connection connection) {
    for (int done = 0; done < statements.size(); done++) {
      try {
        Server.execute(connection, statements.get(done));
      } catch (SQLException e) {
        throw failure(
            e,
            done == 0
                ? ""
                : ", after "
                    + done
                    + " of the step's "
                    + statements.size()
                    + " statements had run");
      }
    }
  }

  private static CatalogException failure(SQLException e, String progress) {
    if (Server.isBroken(e)) {
      return new UnknownOutcomeException(
          "the connection to Hive broke while a statement ran" + progress, e);
    }
    return new CatalogException(
        "step-failed",
        "Hive refused a statement" + progress + ": " + Server.message(e),
        "Mend the cause, then run apply again: it goes on from what is live.",
        e);
  }
}
