package dev.facespace.internal.metadata;

import dev.facespace.image.Box;

/**
 * A named face in an XMP packet.
 *
 * @param area in fractions of the picture as it is stored, before its EXIF orientation is applied
 * @param index its place in its scheme's list, from 1
 */
record Region(String name, Box area, Scheme scheme, int index) {
  /** The lists that hold regions, the preferred one first. */
  enum Scheme {
    /** Metadata Working Group, Guidelines for Handling Image Metadata 2.0, section 5.9. */
    MWG(Namespace.MWG, "Regions", "RegionList"),
    /** Microsoft Photo 1.2. */
    MICROSOFT(Namespace.MP, "RegionInfo", "Regions");

    final Namespace namespace;
    final String root;
    private final String field;

    Scheme(Namespace namespace, String root, String field) {
      this.namespace = namespace;
      this.root = root;
      this.field = field;
    }

    String list() {
      return (this == MWG ? Namespace.MWG : Namespace.MP_INFO).field(root, field);
    }

    String item(int index) {
      return list() + "[" + index + "]";
    }

    String name(int index) {
      return this == MWG
          ? Namespace.MWG.field(item(index), "Name")
          : Namespace.MP_REGION.field(item(index), "PersonDisplayName");
    }
  }
}
