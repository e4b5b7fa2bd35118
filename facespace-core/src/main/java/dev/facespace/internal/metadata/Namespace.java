package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMetaFactory;

/** The XMP namespaces of regions and keywords. */
enum Namespace {
  MWG("http://www.metadataworkinggroup.com/schemas/regions/", "mwg-rs"),
  AREA("http://ns.adobe.com/xmp/sType/Area#", "stArea"),
  DIMENSIONS(XMPConst.TYPE_DIMENSIONS, "stDim"),
  MP("http://ns.microsoft.com/photo/1.2/", "MP"),
  MP_INFO("http://ns.microsoft.com/photo/1.2/t/RegionInfo#", "MPRI"),
  MP_REGION("http://ns.microsoft.com/photo/1.2/t/Region#", "MPReg"),
  DUBLIN_CORE(XMPConst.NS_DC, "dc"),
  IPTC(XMPConst.NS_IPTCEXT, "Iptc4xmpExt"),
  LIGHTROOM("http://ns.adobe.com/lightroom/1.0/", "lr"),
  DIGIKAM("http://www.digikam.org/ns/1.0/", "digiKam");

  final String uri;

  /** With its colon. The library has one for each namespace, whatever a file calls it. */
  private final String prefix;

  Namespace(String uri, String usualPrefix) {
    this.uri = uri;
    try {
      this.prefix = XMPMetaFactory.getSchemaRegistry().registerNamespace(uri, usualPrefix);
    } catch (XMPException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The path of a field of this namespace in a structure. */
  String field(String structure, String name) {
    return structure + "/" + prefix + name;
  }
}
