package dev.facespace.internal.cli;

import com.sun.jna.Function;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.PointerByReference;
import dev.facespace.internal.platform.Jna;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Unicode on Windows, where Java passes arguments and console output through a code page. */
final class Windows {
  /** The standard streams, as {@code GetStdHandle} numbers them. */
  static final int IN = -10;

  static final int OUT = -11;
  static final int ERR = -12;

  private Windows() {}

  /**
   * The arguments as they were typed, with wildcards expanded. Java's launcher turns a letter that
   * the code page lacks into {@code ?}, and then expands that too, so a name may become another.
   *
   * @param fromJava stand in where the command line does not name the main class
   */
  static String[] arguments(String[] fromJava) {
    IntByReference count = new IntByReference();
    PointerByReference words = new PointerByReference();
    int expandWildcards = 1;
    Jna.function("msvcrt", "__wgetmainargs")
        .invokeInt(
            new Object[] {
              count, words, new PointerByReference(), expandWildcards, new IntByReference()
            });
    List<String> all = List.of(words.getValue().getWideStringArray(0, count.getValue()));
    int main = all.indexOf(Main.class.getName());
    return main < 0 ? fromJava : all.subList(main + 1, all.size()).toArray(String[]::new);
  }

  static boolean isConsole(int stream) {
    return kernel("GetConsoleMode").invokeInt(new Object[] {handle(stream), new IntByReference()})
        != 0;
  }

  /** For a stream that {@linkplain #isConsole is a console}. */
  static Writer console(int stream) {
    return new ConsoleWriter(handle(stream));
  }

  private static Pointer handle(int stream) {
    return kernel("GetStdHandle").invokePointer(new Object[] {stream});
  }

  private static Function kernel(String name) {
    return Jna.function("kernel32", name);
  }

  private static final class ConsoleWriter extends Writer {
    private final Pointer handle;

    ConsoleWriter(Pointer handle) {
      this.handle = handle;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
      WString part = new WString(new String(text, offset, length));
      if (kernel("WriteConsoleW")
              .invokeInt(new Object[] {handle, part, length, new IntByReference(), Pointer.NULL})
          == 0) {
        throw new IOException("The console is closed.");
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
