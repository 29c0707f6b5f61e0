package dev.catalogascode.iceberg.client;

import dev.catalogascode.core.connector.SilenceWatch;
import java.io.IOException;
import java.util.Optional;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Files that tell the session when their server is silent, and are not asked again after that.
 * Iceberg tries to read a table's metadata 21 times, and passes over each file that a purge cannot
 * delete.
 */
record WatchedFiles(Optional<SilenceWatch> watch) {
  private interface Request<T, E extends Exception> {
    T send() throws E;
  }

  private interface Order<E extends Exception> {
    void send() throws E;
  }

  private <T, E extends Exception> T ask(Request<T, E> request) throws E {
    Optional<Throwable> earlier = watch.flatMap(SilenceWatch::timeout);
    if (earlier.isPresent()) {
      // Nothing else ends Iceberg's retries, which sleep in between.
      Thread.currentThread().interrupt();
      throw new IllegalStateException("A server has fallen silent", earlier.get());
    }
    try {
      return request.send();
    } catch (Exception e) {
      watch.ifPresent(session -> session.notice(e));
      throw e;
    }
  }

  private <E extends Exception> void tell(Order<E> order) throws E {
    ask(
        () -> {
          order.send();
          return order;
        });
  }

  void run(Runnable request) {
    tell(request::run);
  }

  InputFile input(InputFile file) {
    return new InputFile() {
      @Override
      public long getLength() {
        return ask(file::getLength);
      }

      @Override
      public SeekableInputStream newStream() {
        return watched(ask(file::newStream));
      }

      @Override
      public String location() {
        return file.location();
      }

      @Override
      public boolean exists() {
        return ask(file::exists);
      }
    };
  }

  private SeekableInputStream watched(SeekableInputStream stream) {
    return new SeekableInputStream() {
      @Override
      public long getPos() throws IOException {
        return stream.getPos();
      }

      @Override
      public void seek(long position) throws IOException {
        tell(() -> stream.seek(position));
      }

      @Override
      public int read() throws IOException {
        return ask(stream::read);
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return ask(() -> stream.read(bytes, offset, length));
      }

      @Override
      public void close() throws IOException {
        stream.close();
      }
    };
  }
}
