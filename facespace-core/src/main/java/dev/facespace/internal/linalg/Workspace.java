package dev.facespace.internal.linalg;

import dev.facespace.FacespaceException;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/** Memory outside the heap for one computation, all freed on closing. For one thread. */
final class Workspace implements AutoCloseable {
  static final int CACHE_LINE = 64;

  private final List<Pointer> allocations = new ArrayList<>();

  Workspace() {
    OpenBlas.CODE.load();
  }

  /** A block with arbitrary contents. Each row starts on a cache line. */
  Block block(Element type, int rows, int columns) {
    // An odd number of lines a row keeps a column from falling into a single set of the cache.
    long rowBytes = (((long) columns * type.bytes + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    long bytes = Math.max(rows, 1) * rowBytes + CACHE_LINE;
    Pointer memory = bytes > Integer.MAX_VALUE ? null : Pointer.malloc(bytes);
    if (memory == null) {
      throw new FacespaceException(
          "A matrix of %d x %d does not fit in memory. Use fewer or smaller samples."
              .formatted(rows, columns));
    }
    allocations.add(memory);
    var aligned = new BytePointer(memory).capacity(bytes).asByteBuffer().alignedSlice(CACHE_LINE);
    return Block.over(aligned, type, rows, columns, (int) (rowBytes / type.bytes));
  }

  @Override
  public void close() {
    allocations.forEach(Pointer::free);
    allocations.clear();
  }
}
