package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import com.adobe.internal.xmp.XMPUtils;
import com.adobe.internal.xmp.options.IteratorOptions;
import com.adobe.internal.xmp.options.ParseOptions;
import com.adobe.internal.xmp.options.PropertyOptions;
import com.adobe.internal.xmp.options.SerializeOptions;
import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.metadata.Region.Scheme;
import dev.facespace.internal.names.Names;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The face regions and person keywords of an XMP packet. All else in it is left as it is. */
final class XmpPacket {
  /** A list of keywords. Those of a hierarchy have a separator between their levels. */
  private record Keywords(Namespace namespace, String list, String separator) {
    boolean names(String keyword, String name) {
      return keyword.equals(name) || (!separator.isEmpty() && keyword.endsWith(separator + name));
    }
  }

  private static final List<Keywords> KEYWORDS =
      List.of(
          new Keywords(Namespace.DUBLIN_CORE, "subject", ""),
          new Keywords(Namespace.IPTC, "PersonInImage", ""),
          new Keywords(Namespace.LIGHTROOM, "hierarchicalSubject", "|"),
          new Keywords(Namespace.DIGIKAM, "TagsList", "/"));

  private static final String APPLIED_TO =
      Namespace.MWG.field(Scheme.MWG.root, "AppliedToDimensions");

  private final XMPMeta xmp;

  XmpPacket(XMPMeta xmp) {
    this.xmp = xmp;
  }

  /** A document type is refused, and with it every entity. */
  static XmpPacket parse(byte[] file) throws XMPException {
    var options = new ParseOptions().setDisallowDoctype(true).setOmitNormalization(true);
    return new XmpPacket(XMPMetaFactory.parseFromBuffer(file, options));
  }

  boolean isEmpty() throws XMPException {
    return !xmp.iterator(new IteratorOptions().setJustLeafnodes(true)).hasNext();
  }

  byte[] toBytes() throws XMPException {
    return XMPMetaFactory.serializeToBuffer(xmp, new SerializeOptions().setOmitPacketWrapper(true));
  }

  /** A new packet with only the regions and keywords of this one. */
  XmpPacket people() throws XMPException {
    XmpPacket copy = new XmpPacket(XMPMetaFactory.create());
    for (Scheme scheme : Scheme.values()) {
      copyTo(copy, scheme.namespace.uri, scheme.root);
    }
    for (Keywords keywords : KEYWORDS) {
      copyTo(copy, keywords.namespace().uri, keywords.list());
    }
    return copy;
  }

  private void copyTo(XmpPacket copy, String namespace, String property) throws XMPException {
    if (xmp.doesPropertyExist(namespace, property)) {
      XMPUtils.duplicateSubtree(
          xmp, copy.xmp, namespace, property, namespace, property, new PropertyOptions());
    }
  }

  private String text(Namespace namespace, String path) throws XMPException {
    return Objects.requireNonNullElse(xmp.getPropertyString(namespace.uri, path), "").strip();
  }

  /** When the picture was taken, by the clock of that place. */
  Optional<LocalDateTime> taken() {
    return date(XMPConst.NS_EXIF, "DateTimeOriginal")
        .or(() -> date(XMPConst.NS_PHOTOSHOP, "DateCreated"));
  }

  private Optional<LocalDateTime> date(String namespace, String property) {
    try {
      return Optional.ofNullable(xmp.getPropertyDate(namespace, property))
          .filter(at -> at.getYear() > 0)
          .map(
              at ->
                  LocalDateTime.of(
                      at.getYear(),
                      Math.max(1, at.getMonth()),
                      Math.max(1, at.getDay()),
                      at.getHour(),
                      at.getMinute(),
                      at.getSecond()));
    } catch (XMPException | DateTimeException e) {
      return Optional.empty(); // Programs write zeros and blanks for a date that they do not know.
    }
  }

  /**
   * The regions that name a face.
   *
   * @param faults hears of each named one that cannot be used
   */
  List<Region> regions(Consumer<String> faults) throws XMPException {
    List<Region> regions = new ArrayList<>();
    for (Scheme scheme : Scheme.values()) {
      for (int i = 1; i <= xmp.countArrayItems(scheme.namespace.uri, scheme.list()); i++) {
        String name = text(scheme.namespace, scheme.name(i));
        try {
          if (!name.isEmpty()) {
            int index = i;
            area(scheme, scheme.item(i))
                .ifPresent(area -> regions.add(new Region(Names.clean(name), area, scheme, index)));
          }
        } catch (IllegalArgumentException e) {
          faults.accept("its region " + i + " has no place within the picture");
        } catch (FacespaceException e) {
          faults.accept("the name of its region " + i + " is too long, or is not plain text");
        }
      }
    }
    return regions;
  }

  /** Empty for what is no face, such as a pet, or is a name that was never given a place. */
  private Optional<Box> area(Scheme scheme, String item) throws XMPException {
    Box area;
    if (scheme == Scheme.MWG) {
      String type = text(Namespace.MWG, Namespace.MWG.field(item, "Type"));
      if (!type.isEmpty() && !type.equalsIgnoreCase("Face")) {
        return Optional.empty();
      }
      Point centre = new Point(number(inArea(item, "x")), number(inArea(item, "y")));
      area = Box.around(centre, number(inArea(item, "w")), number(inArea(item, "h")));
    } else {
      String text = text(Namespace.MP, Namespace.MP_REGION.field(item, "Rectangle"));
      if (text.isEmpty()) {
        return Optional.empty();
      }
      double[] values =
          Arrays.copyOf(
              Stream.of(text.split(",", -1)).mapToDouble(Double::parseDouble).toArray(), 4);
      area = new Box(values[0], values[1], values[2], values[3]);
    }
    if (area.area() == 0 || !new Box(0, 0, 1, 1).contains(area.center())) {
      throw new IllegalArgumentException(area.toString());
    }
    return Optional.of(area);
  }

  /** The path of a field of an MWG region's area. */
  private static String inArea(String item, String field) {
    return Namespace.AREA.field(Namespace.MWG.field(item, "Area"), field);
  }

  private double number(String path) throws XMPException {
    return Double.parseDouble(text(Namespace.MWG, path));
  }

  /** The size of the picture that the regions were drawn on, if it says so. */
  Optional<Size> drawnOn() {
    try {
      int width = (int) Math.round(number(Namespace.DIMENSIONS.field(APPLIED_TO, "w")));
      int height = (int) Math.round(number(Namespace.DIMENSIONS.field(APPLIED_TO, "h")));
      return width > 0 && height > 0 ? Optional.of(new Size(width, height)) : Optional.empty();
    } catch (XMPException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  void forgetDrawnOn() {
    xmp.deleteProperty(Namespace.MWG.uri, APPLIED_TO);
  }

  /** Adds an MWG region, for a picture that is stored in this size. */
  void add(String name, Box area, Size stored) throws XMPException {
    Scheme scheme = Scheme.MWG;
    String uri = scheme.namespace.uri;
    if (!xmp.doesPropertyExist(uri, APPLIED_TO)) {
      xmp.setPropertyInteger(uri, Namespace.DIMENSIONS.field(APPLIED_TO, "w"), stored.width());
      xmp.setPropertyInteger(uri, Namespace.DIMENSIONS.field(APPLIED_TO, "h"), stored.height());
      xmp.setProperty(uri, Namespace.DIMENSIONS.field(APPLIED_TO, "unit"), "pixel");
    }
    xmp.appendArrayItem(
        uri,
        scheme.list(),
        arrayFor(uri, scheme.list()),
        null,
        new PropertyOptions().setStruct(true));
    int index = xmp.countArrayItems(uri, scheme.list());
    xmp.setProperty(uri, scheme.name(index), name);
    String item = scheme.item(index);
    xmp.setProperty(uri, Namespace.MWG.field(item, "Type"), "Face");
    xmp.setProperty(uri, inArea(item, "x"), decimal(area.center().x()));
    xmp.setProperty(uri, inArea(item, "y"), decimal(area.center().y()));
    xmp.setProperty(uri, inArea(item, "w"), decimal(area.width()));
    xmp.setProperty(uri, inArea(item, "h"), decimal(area.height()));
    xmp.setProperty(uri, inArea(item, "unit"), "normalized");
  }

  private static String decimal(double value) {
    return String.format(Locale.ROOT, "%.6f", value);
  }

  /** A new list is unordered, and one that is there stays of its kind. */
  private @Nullable PropertyOptions arrayFor(String namespace, String list) {
    return xmp.doesPropertyExist(namespace, list) ? null : new PropertyOptions().setArray(true);
  }

  void rename(Region region, String name) throws XMPException {
    xmp.setProperty(region.scheme().namespace.uri, region.scheme().name(region.index()), name);
  }

  /** The regions after it in its list move up. */
  void remove(Region region) {
    xmp.deleteProperty(region.scheme().namespace.uri, region.scheme().item(region.index()));
  }

  void addKeyword(String name) throws XMPException {
    for (Keywords keywords : KEYWORDS) {
      String uri = keywords.namespace().uri;
      boolean flat = keywords.separator().isEmpty();
      // digiKam reads its own list in place of the others, so one that is new would hide them.
      boolean wanted =
          keywords.namespace() != Namespace.DIGIKAM || xmp.doesPropertyExist(uri, keywords.list());
      if (wanted && (flat || !name.contains(keywords.separator())) && find(keywords, name) == 0) {
        String keyword = flat ? name : "People" + keywords.separator() + name;
        xmp.appendArrayItem(uri, keywords.list(), arrayFor(uri, keywords.list()), keyword, null);
      }
    }
  }

  void removeKeyword(String name) throws XMPException {
    for (Keywords keywords : KEYWORDS) {
      int index = find(keywords, name);
      if (index > 0) {
        xmp.deleteArrayItem(keywords.namespace().uri, keywords.list(), index);
      }
    }
  }

  /** The place of a name in a list, from 1; or 0. */
  private int find(Keywords keywords, String name) throws XMPException {
    int index = xmp.countArrayItems(keywords.namespace().uri, keywords.list());
    while (index > 0
        && !keywords.names(
            Normalizer.normalize(
                text(keywords.namespace(), keywords.list() + "[" + index + "]"),
                Normalizer.Form.NFC),
            name)) {
      index--;
    }
    return index;
  }
}
