package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Sample;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Recognises the very pictures that a model was fitted to. Some recipes keep a person's mean or
 * subspace rather than each face, so an odd photo of theirs need not score high by itself.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Fingerprints(long[] sorted) {
  public static final Fingerprints NONE = new Fingerprints(new long[0]);

  public static Fingerprints of(List<Sample> thumbnails) {
    return new Fingerprints(thumbnails.stream().mapToLong(Fingerprints::of).sorted().toArray());
  }

  private static long of(Sample thumbnail) {
    return ByteBuffer.wrap(DigestUtils.sha256(thumbnail.encode())).getLong();
  }

  boolean has(Sample thumbnail) {
    return Arrays.binarySearch(sorted, of(thumbnail)) >= 0;
  }

  void write(BinaryWriter out) {
    out.integer(sorted.length);
    Arrays.stream(sorted).forEach(out::longInteger);
  }

  static Fingerprints read(BinaryReader in) {
    return new Fingerprints(LongStream.generate(in::longInteger).limit(in.integer()).toArray());
  }
}
