package dev.facespace.internal.media.decoders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.facespace.image.Format;
import dev.facespace.image.UnreadablePictureException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The items in an AVIF or HEIC file (ISO/IEC 23008-12): coded pictures, and those derived from
 * them.
 *
 * <p>FFmpeg's own reader of this container will not do: version 8.0 crashes the process on a file
 * whose table of locations is damaged. Here a damaged file at worst makes a buffer throw.
 */
final class HeifFile {
  /** A box of the file, which is also how an item's property is stored. */
  record Part(String type, ByteBuffer body) {
    /** A view of its own, at the start. */
    @Override
    public ByteBuffer body() {
      return body.duplicate();
    }
  }

  /** A picture, or a piece of metadata. Its properties are in the order in which they apply. */
  static final class Item {
    String type = "";
    final List<Part> properties = new ArrayList<>();
    final List<Item> sources = new ArrayList<>();
    private final List<Item> auxiliaries = new ArrayList<>();
    private final List<ByteBuffer> extents = new ArrayList<>();

    byte[] data() {
      ByteArrayOutputStream data = new ByteArrayOutputStream();
      for (ByteBuffer extent : extents) {
        byte[] bytes = new byte[extent.limit()];
        extent.get(0, bytes);
        data.writeBytes(bytes);
      }
      return data.toByteArray();
    }

    Optional<ByteBuffer> property(String type) {
      return find(properties, type);
    }

    Optional<Item> alpha() {
      return auxiliaries.stream().filter(Item::isAlpha).findFirst();
    }

    boolean isAlpha() {
      return property("auxC")
          .map(in -> ISO_8859_1.decode(in.position(4)).toString().split("\0", 2)[0])
          .filter(ALPHA_PLANES::contains)
          .isPresent();
    }
  }

  private static final Set<String> ALPHA_PLANES =
      Set.of("urn:mpeg:hevc:2015:auxid:1", "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha");

  private final Map<Long, Item> items = new HashMap<>();
  private final Format format;
  private final Item main;

  HeifFile(byte[] bytes, Format format) {
    this.format = format;
    ByteBuffer file = ByteBuffer.wrap(bytes);
    List<Part> meta = parts(required(parts(file.duplicate()), "meta").position(4));
    ByteBuffer primary = required(meta, "pitm");
    main = item(primary, version(primary) > 0);
    readTypes(required(meta, "iinf"));
    readLocations(required(meta, "iloc"), file, find(meta, "idat").orElse(file.slice(0, 0)));
    readProperties(parts(required(meta, "iprp")));
    find(meta, "iref").ifPresent(this::readReferences);
  }

  Item main() {
    return main;
  }

  private void readTypes(ByteBuffer in) {
    number(in, version(in) == 0 ? 2 : 4);
    for (Part entry : parts(in)) {
      ByteBuffer body = entry.body();
      Item item = item(body, version(body) > 2);
      item.type = word(body.position(body.position() + 2));
    }
  }

  private void readLocations(ByteBuffer in, ByteBuffer file, ByteBuffer inline) {
    int version = version(in);
    int widths = in.getChar();
    for (long count = number(in, version < 2 ? 2 : 4); count > 0; count--) {
      Item item = item(in, version > 1);
      ByteBuffer store = version > 0 && (in.getChar() & 0xF) == 1 ? inline : file;
      long base = number(in.position(in.position() + 2), (widths >> 4) & 0xF);
      long room = store.limit();
      for (int extents = in.getChar(); extents > 0; extents--) {
        number(in, version > 0 ? widths & 0xF : 0);
        long start = base + number(in, widths >> 12);
        long length = number(in, (widths >> 8) & 0xF);
        length = length == 0 ? store.limit() - start : length;
        room -= length;
        if (start < 0 || length <= 0 || length > store.limit() - start || room < 0) {
          throw UnreadablePictureException.damaged(format);
        }
        item.extents.add(store.slice((int) start, (int) length));
      }
    }
  }

  private void readProperties(List<Part> parts) {
    List<Part> properties = parts(required(parts, "ipco"));
    ByteBuffer in = required(parts, "ipma");
    boolean longIndexes = (in.getInt(0) & 1) == 1;
    int version = version(in);
    for (long count = number(in, 4); count > 0; count--) {
      Item item = item(in, version > 0);
      for (long links = number(in, 1); links > 0; links--) {
        int index = longIndexes ? in.getChar() & 0x7FFF : in.get() & 0x7F;
        if (index > 0) {
          item.properties.add(properties.get(index - 1));
        }
      }
    }
  }

  private void readReferences(ByteBuffer in) {
    boolean longIds = version(in) > 0;
    for (Part reference : parts(in)) {
      ByteBuffer body = reference.body();
      Item from = item(body, longIds);
      for (int count = body.getChar(); count > 0; count--) {
        Item to = item(body, longIds);
        switch (reference.type()) {
          case "dimg" -> from.sources.add(to);
          case "auxl" -> to.auxiliaries.add(from);
          default -> {}
        }
      }
    }
  }

  /** The boxes that follow, for as long as they are whole. */
  private static List<Part> parts(ByteBuffer in) {
    List<Part> parts = new ArrayList<>();
    while (in.remaining() >= 8) {
      long size = number(in, 4);
      String type = word(in);
      long length = size == 0 ? in.remaining() : size == 1 ? in.getLong() - 16 : size - 8;
      if (length < 0 || length > in.remaining()) {
        break;
      }
      parts.add(new Part(type, in.slice(in.position(), (int) length)));
      in.position(in.position() + (int) length);
    }
    return parts;
  }

  private static Optional<ByteBuffer> find(List<Part> parts, String type) {
    return parts.stream().filter(part -> part.type().equals(type)).findFirst().map(Part::body);
  }

  private ByteBuffer required(List<Part> parts, String type) {
    return find(parts, type).orElseThrow(() -> UnreadablePictureException.damaged(format));
  }

  private Item item(ByteBuffer in, boolean longId) {
    return items.computeIfAbsent(number(in, longId ? 4 : 2), id -> new Item());
  }

  private static int version(ByteBuffer in) {
    return in.getInt() >>> 24;
  }

  static long number(ByteBuffer in, int bytes) {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value = (value << 8) | (in.get() & 0xFF);
    }
    return value;
  }

  static String word(ByteBuffer in) {
    byte[] letters = new byte[4];
    in.get(letters);
    return new String(letters, ISO_8859_1);
  }
}
