package dev.catalogascode.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.Connectors;
import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.ExitCode;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A project in a folder of a Git repository, whose commands run in this process. */
final class Workspace {
  static final String LAKE = "version: 1\ncatalogs:\n  lake: {provider: iceberg}\n";

  static final String ORDERS = "table: orders\ncolumns:\n  id: long not null\n  note: string\n";

  private final Path top;

  /** What a command printed, and how it ended. */
  record Result(int code, String out, String err) {}

  Workspace(Path top) throws IOException {
    this.top = top;
    git("init", "-b", "main");
    write("catalog.yaml", LAKE);
  }

  /** Returns a repository whose first commit declares {@link #ORDERS}. */
  static Workspace withOrders(Path top) throws IOException {
    Workspace project = new Workspace(top);
    project.define(ORDERS);
    project.commit();
    return project;
  }

  Path root() {
    return top.resolve("data");
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(root().resolve(name).getParent());
    Files.writeString(root().resolve(name), text);
  }

  void define(String text) throws IOException {
    write("catalog/lake/sales/all.yaml", text);
  }

  void git(String... arguments) throws IOException {
    Shell.Result result =
        Shell.run(top, Map.of(), Stream.concat(Stream.of("git"), Stream.of(arguments)).toList());
    assertThat(result.code()).as(result.output()).isZero();
  }

  void commit() throws IOException {
    git("add", "-A");
    git("commit", "--allow-empty", "-m", "Change");
  }

  Result diff(String base, String format) {
    return run(new DiffCommand(base), options().format(format));
  }

  Options options() {
    return new Options(root());
  }

  Result run(Command command, Options options) {
    return capture(command, options);
  }

  static Result capture(Command command, Options options) {
    StringBuilder out = new StringBuilder();
    StringBuilder err = new StringBuilder();
    ExitCode code =
        command.run(
            options,
            Connectors.fromClassPath(),
            new Terminal() {
              @Override
              public void out(String text) {
                out.append(text);
              }

              @Override
              public void err(String text) {
                err.append(text);
              }
            });
    return new Result(code.number(), out.toString(), err.toString());
  }
}
