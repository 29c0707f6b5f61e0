package dev.catalogascode.core.connector;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Words for what a library has thrown. */
public final class Failures {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_LENGTH = 400;

  private Failures() {}

  /** Returns a failure and its causes, the outermost first. */
  public static List<Throwable> chain(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable at = failure; at != null && chain.size() < MAX_DEPTH; at = at.getCause()) {
      chain.add(at);
    }
    return chain;
  }

  /** Returns the messages of a failure and its causes as one line, with no stack trace in it. */
  public static String line(Throwable failure) {
    StringJoiner line = new StringJoiner(": ");
    for (Throwable cause : chain(failure)) {
      String text =
          cause instanceof Error || cause.getMessage() == null
              ? cause.toString()
              : cause.getMessage();
      String message =
          text.replaceFirst("(?s)\\n\\s+at .*", "").replaceAll("\\s*\\n\\s*", " ").strip();
      if (!line.toString().contains(message) && line.length() < MAX_LENGTH) {
        line.add(message);
      }
    }
    return line.toString();
  }
}
