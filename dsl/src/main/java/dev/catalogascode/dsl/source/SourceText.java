package dev.catalogascode.dsl.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.catalogascode.core.diagnostic.SourcePosition;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** A file's text, with its line ends made {@code \n}. */
public final class SourceText {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final String file;
  private final String text;
  private final int[] lineStarts;

  public SourceText(String file, String content) {
    this.file = file;
    String unmarked = content.indexOf(BYTE_ORDER_MARK) == 0 ? content.substring(1) : content;
    this.text = unmarked.replace("\r\n", "\n").replace('\r', '\n');
    int[] starts = new int[16];
    int count = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      starts = count < starts.length ? starts : Arrays.copyOf(starts, count * 2);
      starts[count++] = at + 1;
    }
    this.lineStarts = Arrays.copyOf(starts, count);
  }

  /** Reads UTF-8, or the UTF-16 that Windows tools write. */
  public static SourceText read(Path root, Path path) {
    String file = nameOf(root, path);
    byte[] bytes;
    try {
      bytes = Files.readAllBytes(path);
    } catch (IOException e) {
      throw new BadInput(
          "unreadable-file",
          null,
          "cannot read " + file + ": " + e.getClass().getSimpleName(),
          "Check that the file exists and that you may read it.");
    }
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    CoderResult result = charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true);
    SourceText source = new SourceText(file, decoded.flip().toString());
    if (result.isError() && file.toLowerCase(Locale.ROOT).endsWith("ql")) {
      // Dumps hold binary rows. The SQL reader rejects the replacement character anywhere else.
      return new SourceText(file, new String(bytes, charset(bytes)));
    }
    if (result.isError()) {
      throw new BadInput(
          "bad-encoding",
          source.position(source.text.length()),
          "the file is not UTF-8 from here on",
          "Save it as UTF-8.");
    }
    return source;
  }

  /** Returns a file's name as positions give it. */
  public static String nameOf(Path root, Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  private static Charset charset(byte[] bytes) {
    if (bytes.length >= 2
        && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] != 0 && bytes[1] == 0))) {
      return StandardCharsets.UTF_16LE;
    }
    if (bytes.length >= 2
        && ((bytes[0] == -2 && bytes[1] == -1) || (bytes[0] == 0 && bytes[1] != 0))) {
      return StandardCharsets.UTF_16BE;
    }
    return UTF_8;
  }

  public String text() {
    return text;
  }

  public SourcePosition position(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new SourcePosition(file, line + 1, offset - lineStarts[line] + 1);
  }

  /** Returns a line, counted from 1, or nothing when the file is shorter. */
  public String line(int number) {
    return number > lineStarts.length ? "" : restOfLine(lineStarts[number - 1]);
  }

  public String restOfLine(int offset) {
    int end = text.indexOf('\n', offset);
    return text.substring(offset, end < 0 ? text.length() : end);
  }
}
