package dev.catalogascode.dsl.source;

import dev.catalogascode.core.diagnostic.SourcePosition;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Turns bytes into text: UTF-8, or the UTF-16 that Windows tools write. No other is guessed. */
public final class Encoding {
  /**
   * Stands for bytes that are not text, which a dump's rows may hold. Unicode keeps it out of
   * texts, whereas the usual U+FFFD occurs in real comments.
   */
  public static final char UNDECODED = '\uFFFF';

  private static final int HEAD_BYTES = 4;

  private Encoding() {}

  static Reader reader(InputStream file, SourcePosition start) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(file, HEAD_BYTES);
    byte[] first = bytes.readNBytes(HEAD_BYTES);
    bytes.unread(first);
    String head = HexFormat.of().formatHex(first);
    return new InputStreamReader(
        bytes,
        charset(head, start)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODED)));
  }

  private static Charset charset(String head, SourcePosition start) {
    if (head.startsWith("1f8b") || head.equals("504b0304")) {
      throw new BadInput("bad-encoding", start, "the file is compressed", "Unpack it.");
    }
    if (head.length() == 8 && (head.startsWith("0000") || head.endsWith("0000"))) {
      throw new BadInput(
          "bad-encoding", start, "the file is UTF-32, or is not text", "Save it as UTF-8.");
    }
    if (head.startsWith("fffe") || head.startsWith("00", 2)) {
      return StandardCharsets.UTF_16LE;
    }
    return head.startsWith("feff") || head.startsWith("00")
        ? StandardCharsets.UTF_16BE
        : StandardCharsets.UTF_8;
  }

  /** Reports bytes that were not decoded. */
  public static BadInput undecoded(SourcePosition position) {
    return new BadInput(
        "bad-encoding",
        position,
        "this text is not UTF-8: the file may be in Windows-1252 or another older encoding",
        "Save the file as UTF-8.");
  }

  /** Rejects an escape for half a character, which engines would store as a question mark. */
  public static void requireWholeCharacters(String text, SourcePosition position) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isSurrogate(text.charAt(at)) && !isInPair(text, at)) {
        throw new BadInput(
            "bad-encoding",
            position,
            String.format("the escape \\u%04x is only half of a character", (int) text.charAt(at)),
            "Write the character itself.");
      }
    }
  }

  private static boolean isInPair(String text, int at) {
    return Character.isHighSurrogate(text.charAt(at))
        ? !Character.isBmpCodePoint(text.codePointAt(at))
        : !Character.isBmpCodePoint(text.codePointBefore(at + 1));
  }
}
