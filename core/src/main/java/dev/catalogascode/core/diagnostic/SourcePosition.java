package dev.catalogascode.core.diagnostic;

/**
 * A place in a file. Lines and columns count from 1.
 *
 * @param file relative to the project, with forward slashes
 */
public record SourcePosition(String file, int line, int column)
    implements Comparable<SourcePosition> {
  @Override
  public int compareTo(SourcePosition other) {
    int order = file.compareTo(other.file);
    if (order != 0) {
      return order;
    }
    return line != other.line
        ? Integer.compare(line, other.line)
        : Integer.compare(column, other.column);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
