package dev.catalogascode.commands;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Ctrl-C and a polite kill. A shutdown hook would run beside those of the engines' libraries, which
 * close what the running step needs. The JDK's signal classes are reached by reflection, since they
 * are not a supported API.
 */
final class Signals {
  private final Map<Object, Object> previous = new ConcurrentHashMap<>();
  private final Class<?> signalType = Class.forName("sun.misc.Signal");
  private final Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
  private final Method handle = signalType.getMethod("handle", signalType, handlerType);

  private Signals() throws ReflectiveOperationException {}

  /**
   * Does the work. The first signal meanwhile calls the listener, and a second ends the process.
   */
  static void during(Runnable work, Runnable listener) {
    Optional<Signals> signals = listen(listener);
    try {
      work.run();
    } finally {
      signals.ifPresent(Signals::restore);
    }
  }

  private static Optional<Signals> listen(Runnable listener) {
    try {
      Signals signals = new Signals();
      Object handler =
          Proxy.newProxyInstance(
              Signals.class.getClassLoader(),
              new Class<?>[] {signals.handlerType},
              (proxy, method, arguments) -> {
                if (method.getDeclaringClass() == Object.class) {
                  return method.invoke(signals, arguments);
                }
                signals.restore();
                listener.run();
                return null;
              });
      for (String name : List.of("INT", "TERM")) {
        Object signal = signals.signalType.getConstructor(String.class).newInstance(name);
        signals.previous.put(signal, signals.handle.invoke(null, signal, handler));
      }
      return Optional.of(signals);
    } catch (ReflectiveOperationException unavailable) {
      // A signal then ends the process at once, which is as safe as any crash.
      return Optional.empty();
    }
  }

  private void restore() {
    for (Map.Entry<Object, Object> entry : previous.entrySet()) {
      try {
        handle.invoke(null, entry.getKey(), entry.getValue());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("The same call has worked before", e);
      }
    }
  }
}
