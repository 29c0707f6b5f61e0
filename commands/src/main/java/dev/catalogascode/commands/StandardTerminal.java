package dev.catalogascode.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.Console;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;

/** Standard output and error, in UTF-8. */
public final class StandardTerminal implements Terminal {
  private static final long QUIET_NANOS = Duration.ofSeconds(2).toNanos();
  private static final String CLEAR_LINE = "\r\033[K";

  private final Optional<Console> console =
      Optional.ofNullable(System.console()).filter(StandardTerminal::isTerminal);
  private final boolean interactive = console.isPresent() && !"dumb".equals(System.getenv("TERM"));
  private long lastWord = System.nanoTime();
  private boolean showsProgress;

  /** Uses colour on a terminal, unless {@code NO_COLOR} is set. */
  public StandardTerminal() {}

  /** Java 22 to 24 give a console even to a pipe, and tell by a method that Java 17 lacks. */
  private static boolean isTerminal(Console console) {
    try {
      return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  @Override
  public void out(String text) {
    print(System.out, text);
  }

  @Override
  public void err(String text) {
    print(System.err, text);
  }

  /** Rewrites one line on a terminal. A log gets a line only after a silence. */
  @Override
  public void progress(String activity) {
    String line = activity.replaceAll("\\p{Cntrl}", " ");
    if (interactive) {
      print(System.err, line.substring(0, Math.min(line.length(), 76)) + "...");
      showsProgress = true;
    } else if (System.nanoTime() - lastWord > QUIET_NANOS) {
      print(System.err, line + "...\n");
    }
  }

  @Override
  public void interruptibly(Runnable work, Runnable stop) {
    Signals.during(
        work,
        () -> {
          stop.run();
          err("Stopping when this step has ended. Interrupt again to leave at once.\n");
        });
  }

  @Override
  public boolean showsColour() {
    return interactive && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
  }

  @Override
  public Optional<String> ask(String question) {
    return console.map(
        person -> {
          err(question);
          return requireNonNullElse(person.readLine(), "");
        });
  }

  private void print(PrintStream stream, String text) {
    if (showsProgress) {
      showsProgress = false;
      print(System.err, CLEAR_LINE);
    }
    stream.writeBytes(text.getBytes(UTF_8));
    stream.flush();
    lastWord = System.nanoTime();
  }
}
