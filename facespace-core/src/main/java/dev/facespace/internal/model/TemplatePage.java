package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Member;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Consecutive faces of a {@link FrozenModel}, stored so that reading them makes no object for a
 * face: the count of names that first occur here, and those; then as bytes the ids (int64), the
 * labels (int32), where each source ends (int32) and the sources; then the templates.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TemplatePage(
    List<String> newNames,
    LongBuffer ids,
    IntBuffer labels,
    IntBuffer ends,
    byte[] sources,
    Matrix templates) {
  static byte[] write(List<Member> members, int[] labels, List<String> newNames, Matrix templates) {
    BinaryWriter out = new BinaryWriter();
    BinaryWriter ids = new BinaryWriter();
    BinaryWriter numbers = new BinaryWriter();
    BinaryWriter ends = new BinaryWriter();
    ByteArrayOutputStream sources = new ByteArrayOutputStream();
    for (int i = 0; i < labels.length; i++) {
      sources.writeBytes(members.get(i).source().getBytes(StandardCharsets.UTF_8));
      ids.longInteger(members.get(i).id());
      numbers.integer(labels[i]);
      ends.integer(sources.size());
    }
    return out.list(newNames, out::text)
        .bytes(ids.toBytes())
        .bytes(numbers.toBytes())
        .bytes(ends.toBytes())
        .bytes(sources.toByteArray())
        .matrix(templates)
        .toBytes();
  }

  public static TemplatePage read(byte[] stored) {
    BinaryReader in = new BinaryReader(stored);
    return new TemplatePage(
        in.list(in::text),
        values(in).asLongBuffer(),
        values(in).asIntBuffer(),
        values(in).asIntBuffer(),
        in.bytes(),
        in.matrix());
  }

  private static ByteBuffer values(BinaryReader in) {
    return ByteBuffer.wrap(in.bytes()).order(ByteOrder.LITTLE_ENDIAN);
  }

  int[] labelArray() {
    int[] all = new int[labels.limit()];
    labels.get(0, all);
    return all;
  }

  Member member(int row, List<String> names) {
    int start = row == 0 ? 0 : ends.get(row - 1);
    return new Member(
        ids.get(row),
        names.get(labels.get(row)),
        new String(sources, start, ends.get(row) - start, StandardCharsets.UTF_8),
        "");
  }
}
