package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.recipe.Appearance;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Recognises the very pictures that a model was fitted to. Some recipes keep a person's mean or
 * subspace rather than each face, so an odd photo of theirs need not score high by itself.
 */
final class Fingerprints {
  static final Fingerprints NONE = new Fingerprints(new long[0]);

  private final long[] sorted;

  private Fingerprints(long[] sorted) {
    this.sorted = sorted;
  }

  static Fingerprints of(List<Appearance> faces) {
    return new Fingerprints(faces.stream().mapToLong(Fingerprints::of).sorted().toArray());
  }

  private static long of(Appearance face) {
    return ByteBuffer.wrap(DigestUtils.sha256(face.thumbnail().encode())).getLong();
  }

  boolean has(Appearance face) {
    return Arrays.binarySearch(sorted, of(face)) >= 0;
  }

  void write(BinaryWriter out) {
    out.integer(sorted.length);
    Arrays.stream(sorted).forEach(out::longInteger);
  }

  static Fingerprints read(BinaryReader in) {
    return new Fingerprints(LongStream.generate(in::longInteger).limit(in.integer()).toArray());
  }
}
