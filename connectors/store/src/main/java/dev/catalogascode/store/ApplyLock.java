package dev.catalogascode.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.catalogascode.core.store.LockHeldException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;

/** A file lock, which the operating system ends with its process. */
final class ApplyLock implements AutoCloseable {
  private static final long POLL_MILLIS = 100;
  // Past the holder's name, which Windows would otherwise keep others from reading.
  private static final long LOCKED_BYTE = 1 << 20;

  private final FileChannel channel;

  private ApplyLock(FileChannel channel) {
    this.channel = channel;
  }

  static ApplyLock take(Path file, Duration wait) throws IOException {
    FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    long start = System.nanoTime();
    try {
      while (!tryLock(channel)) {
        if (System.nanoTime() - start >= wait.toNanos()) {
          ByteBuffer holder = ByteBuffer.allocate(200);
          channel.read(holder, 0);
          throw new LockHeldException(UTF_8.decode(holder.flip()).toString());
        }
        Thread.sleep(POLL_MILLIS);
      }
      String self =
          "process "
              + ProcessHandle.current().pid()
              + " of "
              + System.getProperty("user.name")
              + ", since "
              + Instant.now();
      channel.truncate(0).write(UTF_8.encode(self), 0);
      return new ApplyLock(channel);
    } catch (InterruptedException e) {
      channel.close();
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while waiting for the lock", e);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock(LOCKED_BYTE, 1, false) != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
