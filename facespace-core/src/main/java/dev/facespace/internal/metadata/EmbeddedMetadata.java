package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPMetaFactory;
import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifSubIFDDirectory;
import com.drew.metadata.xmp.XmpDirectory;
import dev.facespace.internal.codec.Orientation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The metadata within a photo. A format that has none, and metadata too broken to be found, give
 * none.
 */
record EmbeddedMetadata(
    Orientation orientation, Optional<LocalDateTime> taken, XmpPacket packet, boolean isDamaged) {
  static EmbeddedMetadata in(Path photo) {
    Metadata metadata = read(photo);
    Optional<XmpDirectory> xmp =
        Optional.ofNullable(metadata.getFirstDirectoryOfType(XmpDirectory.class));
    XmpPacket packet =
        new XmpPacket(xmp.map(XmpDirectory::getXMPMeta).orElseGet(XMPMetaFactory::create));
    int orientation =
        Optional.ofNullable(metadata.getFirstDirectoryOfType(ExifIFD0Directory.class))
            .map(exif -> exif.getInteger(ExifDirectoryBase.TAG_ORIENTATION))
            .orElse(1);
    return new EmbeddedMetadata(
        Orientation.ofExif(orientation),
        taken(metadata).or(packet::taken),
        packet,
        xmp.filter(XmpDirectory::hasErrors).isPresent());
  }

  private static Metadata read(Path photo) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(photo))) {
      return ImageMetadataReader.readMetadata(in, Files.size(photo));
    } catch (ImageProcessingException | IOException | RuntimeException | StackOverflowError e) {
      return new Metadata();
    }
  }

  /** A camera whose clock was never set writes zeros or blanks, which are no date. */
  private static Optional<LocalDateTime> taken(Metadata metadata) {
    return Stream.of(
            ExifDirectoryBase.TAG_DATETIME_ORIGINAL, ExifDirectoryBase.TAG_DATETIME_DIGITIZED)
        .flatMap(
            tag ->
                metadata.getDirectoriesOfType(ExifSubIFDDirectory.class).stream()
                    .flatMap(exif -> Stream.ofNullable(exif.getDate(tag))))
        .map(date -> LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC))
        .filter(time -> time.getYear() > 1800)
        .findFirst();
  }
}
