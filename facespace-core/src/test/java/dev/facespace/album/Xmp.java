package dev.facespace.album;

/** Sidecars as other programs write them. */
final class Xmp {
  private Xmp() {}

  /** An MWG region, by its centre and extent. */
  static String region(String name, double x, double y, double width, double height) {
    return """
        <rdf:li><rdf:Description m:Name="%s" m:Type="Face">
        <m:Area a:x="%s" a:y="%s" a:w="%s" a:h="%s" a:unit="normalized"/></rdf:Description></rdf:li>
        """
        .formatted(name, x, y, width, height);
  }

  static String of(String regions, String more) {
    return """
        <x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description rdf:about="" xmlns:m="http://www.metadataworkinggroup.com/schemas/regions/"
          xmlns:a="http://ns.adobe.com/xmp/sType/Area#" xmlns:exif="http://ns.adobe.com/exif/1.0/">
        <m:Regions rdf:parseType="Resource"><m:RegionList><rdf:Bag>%s</rdf:Bag></m:RegionList></m:Regions>
        %s</rdf:Description></rdf:RDF></x:xmpmeta>
        """
        .formatted(regions, more);
  }

  /** Names the face that fills a picture. */
  static String naming(String name) {
    return of(region(name, 0.5, 0.5, 0.8, 0.8), "");
  }
}
