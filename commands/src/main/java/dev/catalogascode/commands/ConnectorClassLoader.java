package dev.catalogascode.commands;

import dev.catalogascode.core.connector.Connector;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Sees the JDK, the core and its own jars, so that engines' libraries cannot clash. */
final class ConnectorClassLoader extends URLClassLoader {
  private static final String SHARED_PACKAGE = "dev.catalogascode.core.";

  static {
    registerAsParallelCapable();
  }

  ConnectorClassLoader(String name, List<Path> jars) {
    super(
        name,
        jars.stream().map(ConnectorClassLoader::url).toArray(URL[]::new),
        getPlatformClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.startsWith(SHARED_PACKAGE)
        ? Connector.class.getClassLoader().loadClass(name)
        : super.loadClass(name, resolve);
  }

  private static URL url(Path jar) {
    try {
      return jar.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
