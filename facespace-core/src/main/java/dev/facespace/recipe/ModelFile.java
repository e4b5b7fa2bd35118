package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A model's stored form, the same in a file and inside a gallery. All numbers are little-endian.
 *
 * <pre>
 * 16 bytes  "Facespace model\n"
 * int32     format version
 * ...       recipe, crop size, face test, faces, people, matcher, calibration
 * int32     CRC-32C of everything before it
 * </pre>
 */
public final class ModelFile {
  static final int VERSION = 1;

  private static final byte[] MAGIC = "Facespace model\n".getBytes(StandardCharsets.US_ASCII);

  private ModelFile() {}

  /** Whether the file begins as a model does. */
  public static boolean isModel(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  /** Refuses a place where saving would fail, or would destroy anything but a sound model. */
  public static void checkWritable(Path file) {
    if (Files.exists(file)) {
      try {
        body(contents(file), file.toString());
      } catch (FacespaceException e) {
        throw new FacespaceException(
            e.getMessage() + " It was left as it is; save under another name.", e);
      }
    } else if (!Files.isDirectory(folderOf(file))) {
      throw FacespaceException.writing(file, new NoSuchFileException(file.toString()));
    }
  }

  static Model load(Path file, Recipe parts) {
    return fromBytes(contents(file), file.toString(), parts);
  }

  private static byte[] contents(Path file) {
    if (!isModel(file)) {
      throw new FacespaceException(file + " is not a Facespace model. 'train' writes one.");
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw FacespaceException.reading(file, e);
    }
  }

  static void save(Model model, Path file) {
    checkWritable(file);
    try {
      // A temporary file is its owner's alone, and moving it leaves no half-written model.
      Path draft = Files.createTempFile(folderOf(file), ".facespace", ".tmp");
      try {
        Files.write(draft, toBytes(model));
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          written.force(false);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }

  public static byte[] toBytes(Model model) {
    Encoder out = new Encoder().raw(MAGIC).integer(VERSION).bytes(model.recipe().toBytes());
    model.frame().write(out);
    model.faceTest().write(out);
    model.roster().write(out);
    List<Person> people = model.people();
    out.integer(people.size());
    people.forEach(person -> out.text(person.name()).integer(person.faces()));
    model.matcher().write(out);
    model.calibration().write(out);
    byte[] stored = out.integer(0).toBytes();
    view(stored).putInt(stored.length - Integer.BYTES, checksum(stored));
    return stored;
  }

  /**
   * Reads the stored form.
   *
   * @param file where it was stored, for messages
   * @param parts a recipe that supplies the user's own extractor, distance or finder, if any
   */
  public static Model fromBytes(byte[] stored, String file, Recipe parts) {
    Decoder in = body(stored, file);
    Recipe recipe = Recipe.fromBytes(in.bytes(), file, parts);
    Frame frame = Frame.read(in, recipe);
    FaceTest faceTest = FaceTest.read(in);
    Roster roster = Roster.read(in);
    List<Person> people =
        Stream.generate(() -> new Person(in.text(), in.integer())).limit(in.integer()).toList();
    Labels labels = roster.labels();
    Matcher matcher = PerView.ifNeeded(recipe.method().matching(), labels).read(in, labels);
    Calibration calibration = Calibration.read(in, recipe, roster);
    return new Model(recipe, frame, faceTest, roster, matcher, calibration, () -> people);
  }

  private static Decoder body(byte[] stored, String file) {
    int header = MAGIC.length + Integer.BYTES;
    boolean whole = stored.length >= header + Integer.BYTES;
    int version = whole ? view(stored).getInt(MAGIC.length) : 0;
    if (version > VERSION) {
      throw new FacespaceException(
          "%s has model format %d, which is newer than this Facespace reads (%d). Upgrade Facespace."
              .formatted(file, version, VERSION));
    }
    if (!whole || view(stored).getInt(stored.length - Integer.BYTES) != checksum(stored)) {
      throw new FacespaceException(
          file + " is damaged or cut off. Restore it from a copy, or train it again.");
    }
    return new Decoder(view(stored).position(header));
  }

  private static Path folderOf(Path file) {
    return Objects.requireNonNull(file.toAbsolutePath().getParent());
  }

  private static ByteBuffer view(byte[] stored) {
    return ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int checksum(byte[] stored) {
    CRC32C crc = new CRC32C();
    crc.update(stored, 0, stored.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
