package dev.facespace.internal.linalg;

import com.sun.jna.Function;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.internal.platform.Host;
import dev.facespace.internal.platform.Jna;
import dev.facespace.internal.platform.SharedSetting.Hold;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.bytedeco.dnnl.global.dnnl;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.presets.openblas_nolapack.SetNumThreads;

/**
 * Exact products of byte matrices, by oneDNN on processors with the VNNI instructions. Without
 * those its intermediate sums saturate, so it is not used. It runs on the calling thread alone.
 */
final class IntegerBlas {
  /** This many products of an unsigned and a signed byte cannot overflow a 32-bit sum. */
  static final int LONGEST = 1 << 16;

  /** Multiplications that take floats about as long as the library takes to load. */
  private static final double LOADING = 8e9;

  private static final AtomicLong PIECES = new AtomicLong();

  private IntegerBlas() {}

  /** Loaded on first use. */
  private static final class Library {
    /** OpenMP's thread count belongs to each calling thread, so every call has to set it. */
    static final Optional<SetNumThreads> THREADS = load();

    static final IntPointer NO_OFFSET = new IntPointer(new int[] {0});

    private static Optional<SetNumThreads> load() {
      if (!Loader.getPlatform().endsWith("x86_64")) {
        return Optional.empty();
      }
      try {
        int isa = dnnl.dnnl_get_effective_cpu_isa();
        int wide = dnnl.dnnl_cpu_isa_avx512_core_vnni;
        int narrow = dnnl.dnnl_cpu_isa_avx2_vnni;
        Pointer setter = Loader.addressof("omp_set_num_threads");
        boolean exact = (isa & wide) == wide || (isa & narrow) == narrow;
        return exact && setter != null
            ? Optional.of(new SetNumThreads() {}.put(setter))
            : Optional.empty();
      } catch (LinkageError absent) {
        // The library is optional: floats give the same results.
        return Optional.empty();
      }
    }
  }

  /** Whether so many multiplications are worth loading the library for, and it is exact here. */
  static boolean repays(double multiplications) {
    return multiplications >= LOADING && isAvailable();
  }

  /**
   * The same for a job that comes in pieces: whether all pieces so far, with this one, are worth
   * it.
   */
  static boolean repaysByNow(long multiplications) {
    return repays(
        (double)
            PIECES.accumulateAndGet(
                multiplications, (sum, more) -> Math.min(sum + more, (long) LOADING)));
  }

  static boolean isAvailable() {
    return Library.THREADS.isPresent();
  }

  /** Sets C to, or adds to it, the product of unsigned and signed bytes. */
  static void multiply(Transpose form, Block unsigned, Block signed, boolean add, Block c) {
    try (Hold unused = onOneThread()) {
      int status =
          dnnl.dnnl_gemm_u8s8s32(
              (byte) (form.transposesFirst() ? 'T' : 'N'),
              (byte) (form.transposesSecond() ? 'T' : 'N'),
              (byte) 'F',
              c.rows(),
              c.columns(),
              form.inner(unsigned),
              1,
              unsigned.bytes(),
              unsigned.stride(),
              (byte) 0,
              signed.bytes(),
              signed.stride(),
              (byte) 0,
              add ? 1 : 0,
              c.ints(),
              c.stride(),
              Library.NO_OFFSET);
      if (status != dnnl.dnnl_success) {
        throw new ArithmeticException(
            "A product of bytes failed with oneDNN status " + status + ".");
      }
    }
  }

  /** A thread of the host's gets its count back. */
  private static Hold onOneThread() {
    SetNumThreads set = Library.THREADS.orElseThrow();
    int before =
        Host.isDedicated() || Parallel.onWorker() ? 1 : HostThreads.GET.invokeInt(new Object[0]);
    set.call(1);
    return () -> set.call(before);
  }

  /** Looked up on first use. */
  private static final class HostThreads {
    static final Function GET = Jna.function(Loader.addressof("omp_get_max_threads").address());
  }
}
