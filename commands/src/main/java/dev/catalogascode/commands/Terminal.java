package dev.catalogascode.commands;

import java.util.Optional;

/** Where a command's words go. Texts end with their own line ends. */
public interface Terminal {
  /** Prints a result. */
  void out(String text);

  /** Prints a diagnostic or a question. */
  void err(String text);

  /** Names the work that starts now. */
  default void progress(String activity) {}

  /** Does work that a person may ask to stop early. It goes on until it has ended by itself. */
  default void interruptibly(Runnable work, Runnable stop) {
    work.run();
  }

  default boolean showsColour() {
    return false;
  }

  /** Asks a person, and returns the answer, or nothing when there is nobody to ask. */
  default Optional<String> ask(String question) {
    return Optional.empty();
  }
}
