package dev.catalogascode.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A page of the manual. */
record Page(Path file, List<Node> nodes) {
  static final Path TOP = Path.of("..").toAbsolutePath().normalize();

  /** A block of code, whose language may be empty. */
  record Block(String language, String text) {}

  static Page read(Path file) throws IOException {
    List<Node> nodes = new ArrayList<>();
    collect(Parser.builder().build().parse(Files.readString(file)), nodes);
    return new Page(file, nodes);
  }

  static Page readme() throws IOException {
    return read(TOP.resolve("README.md"));
  }

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(readme()));
    try (Stream<Path> files = Files.walk(TOP.resolve("docs"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(file));
      }
    }
    return pages;
  }

  private static List<Node> collect(Node parent, List<Node> nodes) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      nodes.add(node);
      collect(node, nodes);
    }
    return nodes;
  }

  private <T> Stream<T> every(Class<T> kind) {
    return nodes.stream().filter(kind::isInstance).map(kind::cast);
  }

  List<Block> blocks() {
    return Stream.concat(
            every(FencedCodeBlock.class)
                .map(block -> new Block(block.getInfo(), block.getLiteral())),
            every(IndentedCodeBlock.class).map(block -> new Block("", block.getLiteral())))
        .toList();
  }

  List<String> links() {
    return Stream.concat(
            every(Link.class).map(Link::getDestination),
            every(Image.class).map(Image::getDestination))
        .toList();
  }

  /** Returns what is set as code inside sentences. */
  List<String> codeWords() {
    return every(Code.class).map(Code::getLiteral).toList();
  }

  /** Returns the names that GitHub gives its headings. */
  List<String> anchors() {
    return every(Heading.class)
        .map(
            heading ->
                collect(heading, new ArrayList<>()).stream()
                    .map(Page::words)
                    .collect(Collectors.joining()))
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String words(Node node) {
    if (node instanceof Code code) {
      return code.getLiteral();
    }
    return node instanceof Text text ? text.getLiteral() : "";
  }

  @Override
  public String toString() {
    return TOP.relativize(file).toString();
  }
}
