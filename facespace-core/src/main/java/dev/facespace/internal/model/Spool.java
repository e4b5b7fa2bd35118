package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Person;
import dev.facespace.subspace.Batches;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Faces' features in a temporary file, for passes over more of them than fit in memory. Only its
 * owner can read the file, and it is gone once closed; on Unix it has no name from the start.
 */
final class Spool implements AutoCloseable {
  private static final int BUFFER = 1 << 20;
  private static final long BATCH_BYTES = 16L << 20;

  private final Path folder = Path.of(System.getProperty("java.io.tmpdir"));
  private final FileChannel file;
  private final DataOutputStream out;
  private final Map<String, Integer> labels = new HashMap<>();
  private final Map<String, Integer> counts = new TreeMap<>();
  private long count;

  Spool() {
    try {
      file =
          FileChannel.open(
              Files.createTempFile(folder, "facespace", ".features"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
  }

  void add(Example face) {
    byte[] features = face.appearance().features().encode();
    try {
      out.writeInt(labels.computeIfAbsent(face.name(), name -> labels.size()));
      out.writeInt(face.appearance().size().width());
      out.writeInt(face.appearance().size().height());
      out.writeInt(features.length);
      out.write(features);
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
    counts.merge(face.name(), 1, Integer::sum);
    count++;
  }

  List<Person> people() {
    return counts.entrySet().stream().map(one -> new Person(one.getKey(), one.getValue())).toList();
  }

  /** The faces, each brought to the frame's size. Nothing may be added afterwards. */
  Batches batches(CropSize frame) {
    return reader -> {
      try {
        out.flush();
        DataInputStream in =
            new DataInputStream(
                new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER));
        for (long left = count; left > 0; ) {
          List<Sample> batch = new ArrayList<>();
          IntStream.Builder own = IntStream.builder();
          for (long bytes = 0; left > 0 && bytes < BATCH_BYTES; left--) {
            own.add(in.readInt());
            Size size = new Size(in.readInt(), in.readInt());
            byte[] features = new byte[in.readInt()];
            in.readFully(features);
            Sample sample = frame.features(Sample.decode(features), size);
            batch.add(sample);
            bytes += Math.max(features.length, sample.dimension());
          }
          reader.accept(Samples.of(batch), own.build().toArray());
        }
      } catch (IOException e) {
        throw FacespaceException.writing(folder, e);
      }
    };
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw FacespaceException.writing(folder, e);
    }
  }
}
