package dev.catalogascode.planner;

/** Hears what long work is going on. */
public interface Progress {
  /** Names the work that starts now, such as "Reading lake". */
  void working(String activity);
}
