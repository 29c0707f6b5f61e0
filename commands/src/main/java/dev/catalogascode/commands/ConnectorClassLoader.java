package dev.catalogascode.commands;

import dev.catalogascode.core.connector.AddOn;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.diagnostic.CatalogException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Sees the JDK, the core and its own jars, so that engines' libraries cannot clash. */
final class ConnectorClassLoader extends URLClassLoader implements AddOn.Loader {
  private static final String SHARED_PACKAGE = "dev.catalogascode.core.";

  static {
    registerAsParallelCapable();
  }

  private final Function<String, List<Path>> addOns;
  private final Set<String> added = new HashSet<>();

  ConnectorClassLoader(String name, List<Path> jars, Function<String, List<Path>> addOns) {
    super(
        name,
        jars.stream().map(ConnectorClassLoader::url).toArray(URL[]::new),
        getPlatformClassLoader());
    this.addOns = addOns;
  }

  @Override
  public void add(String name) {
    synchronized (added) {
      if (!added.contains(name)) {
        fetch(name).forEach(jar -> addURL(url(jar)));
        added.add(name);
      }
    }
  }

  /** The connector is calling, and Maven's resolver cannot work under its context class loader. */
  private List<Path> fetch(String name) {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(ConnectorClassLoader.class.getClassLoader());
    try {
      List<Path> jars = addOns.apply(name);
      if (jars.isEmpty()) {
        throw new CatalogException(
            "broken-install",
            "the jars of the add-on " + name + " are missing",
            "Install the tool again.");
      }
      return jars;
    } finally {
      thread.setContextClassLoader(previous);
    }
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
