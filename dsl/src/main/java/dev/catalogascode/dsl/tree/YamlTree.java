package dev.catalogascode.dsl.tree;

import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.SourceText;
import dev.catalogascode.dsl.source.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads YAML without building Java values, so that {@code no} and {@code 010} stay text. */
public final class YamlTree extends TreeBuilder {
  private static final Resolver ALL_TEXT =
      new Resolver() {
        @Override
        protected void addImplicitResolvers() {}
      };

  private final IdentityHashMap<org.yaml.snakeyaml.nodes.Node, Node> anchored =
      new IdentityHashMap<>();
  private final boolean hasSurrogates;
  private boolean sound;

  private YamlTree(SourceText source, @Nullable Variables variables, Diagnostics diagnostics) {
    super(source, variables, diagnostics);
    String text = source.text();
    hasSurrogates = text.codePointCount(0, text.length()) != text.length();
  }

  /**
   * Returns the documents that are sound and not empty.
   *
   * @param variables null to leave variables as they are written
   */
  public static List<Node> read(
      SourceText source, @Nullable Variables variables, Diagnostics diagnostics) {
    return new YamlTree(source, variables, diagnostics).documents();
  }

  private List<Node> documents() {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setNestingDepthLimit(200);
    List<Node> documents = new ArrayList<>();
    try {
      Composer composer =
          new Composer(new ParserImpl(new StreamReader(source.text()), options), ALL_TEXT, options);
      while (composer.checkNode()) {
        sound = true;
        Node document = convert(composer.getNode());
        if (sound && !document.isEmpty()) {
          documents.add(document);
        }
      }
    } catch (MarkedYAMLException e) {
      int offset = offset(YamlErrors.place(e));
      diagnostics.add(YamlErrors.explain(e, source, source.position(offset)));
    } catch (ReaderException e) {
      diagnostics.error(
          "yaml-syntax",
          source.position(Math.max(0, source.text().indexOf(e.getCodePoint()))),
          String.format("YAML does not allow the character U+%04X", e.getCodePoint()),
          "Remove it, and save the file as UTF-8.");
    } catch (YAMLException e) {
      diagnostics.error(
          "yaml-syntax", source.position(0), String.valueOf(e.getMessage()), "Simplify the file.");
    }
    return documents;
  }

  private Node convert(org.yaml.snakeyaml.nodes.Node node) {
    Node known = anchored.get(node);
    if (known != null) {
      return known;
    }
    SourcePosition position = source.position(offset(node.getStartMark()));
    Node converted = new Node.Scalar("", "", Node.Style.BLOCK, position);
    try {
      rejectSpecialForms(node, position);
      if (node instanceof ScalarNode value) {
        converted = scalar(value.getValue(), style(value), textStart(value, position));
      } else if (node instanceof SequenceNode sequence) {
        converted = sequence(sequence, position);
      } else {
        converted = mapping((MappingNode) node, position);
      }
    } catch (BadInput bad) {
      diagnostics.add(bad.diagnostic());
      sound = false;
    }
    if (node.getAnchor() != null) {
      anchored.put(node, converted);
    }
    return converted;
  }

  private static void rejectSpecialForms(
      org.yaml.snakeyaml.nodes.Node node, SourcePosition position) {
    if (node.isTwoStepsConstruction()) {
      throw new BadInput("yaml-syntax", position, "this value holds itself", "Remove the alias.");
    }
    if (!node.getTag().startsWith(Tag.PREFIX)) {
      throw new BadInput(
          "yaml-syntax", position, "YAML reads a leading ! as a tag", "Put the value in quotes.");
    }
  }

  /** A block's text starts on the line below its {@code |}. */
  private SourcePosition textStart(ScalarNode node, SourcePosition position) {
    if (node.getScalarStyle() != DumperOptions.ScalarStyle.LITERAL) {
      return position;
    }
    String line = source.line(position.line() + 1);
    return new SourcePosition(
        position.file(), position.line() + 1, line.length() - line.stripLeading().length() + 1);
  }

  private Node.Style style(ScalarNode node) {
    if (node.getStartMark().getLine() != node.getEndMark().getLine()) {
      return Node.Style.BLOCK;
    }
    if (!node.isPlain()) {
      return Node.Style.QUOTED;
    }
    int at = offset(node.getEndMark());
    String text = source.text();
    while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at++;
    }
    boolean cut =
        text.startsWith("#", at)
            && at + 1 < text.length()
            && " \t\n#".indexOf(text.charAt(at + 1)) < 0;
    return cut ? Node.Style.CUT : Node.Style.PLAIN;
  }

  private Node sequence(SequenceNode sequence, SourcePosition position) {
    List<Node> items = new ArrayList<>();
    for (org.yaml.snakeyaml.nodes.Node item : sequence.getValue()) {
      if (sequence.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
        rejectSplit(item, "[ ]");
      }
      items.add(convert(item));
    }
    return new Node.Sequence(items, position);
  }

  private Node mapping(MappingNode mapping, SourcePosition position) {
    List<Node.Entry> entries = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    mapping.getValue().forEach(tuple -> keys.add(key(tuple)));
    for (NodeTuple tuple : mapping.getValue()) {
      SourcePosition at = source.position(offset(tuple.getKeyNode().getStartMark()));
      if (mapping.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
        rejectSplit(tuple.getValueNode(), "{ }");
        rejectBareKey(tuple, at);
      }
      Node value = convert(tuple.getValueNode());
      if (key(tuple).equals("<<")) {
        value.items().stream()
            .flatMap(merged -> merged.mapping().entries().stream())
            .filter(entry -> keys.add(entry.key()))
            .forEach(entries::add);
      } else {
        entries.add(new Node.Entry(key(tuple), at, value));
      }
    }
    return Node.Mapping.distinct(entries, position, diagnostics);
  }

  private String key(NodeTuple tuple) {
    if (tuple.getKeyNode() instanceof ScalarNode key) {
      return key.getValue();
    }
    throw new BadInput(
        "yaml-syntax",
        source.position(offset(tuple.getKeyNode().getStartMark())),
        "YAML reads this as a key that is itself a list or a mapping",
        "Put a value that starts with { or [ in quotes.");
  }

  private void rejectSplit(org.yaml.snakeyaml.nodes.Node node, String brackets) {
    if (node instanceof ScalarNode value && value.isPlain()) {
      YamlErrors.rejectSplit(value.getValue(), source, offset(node.getStartMark()), brackets);
    }
  }

  private void rejectBareKey(NodeTuple tuple, SourcePosition at) {
    String after = source.restOfLine(offset(tuple.getKeyNode().getEndMark()));
    if (tuple.getValueNode().getNodeId() == NodeId.scalar
        && !after.stripLeading().startsWith(":")) {
      throw new BadInput(
          "split-value",
          at,
          "YAML reads this as a key with no value",
          "Inside { } YAML ends a value at a comma, and a colon needs a space after it. Put a value"
              + " that holds a comma in quotes.");
    }
  }

  private int offset(Mark mark) {
    String text = source.text();
    return hasSurrogates ? text.offsetByCodePoints(0, mark.getIndex()) : mark.getIndex();
  }
}
