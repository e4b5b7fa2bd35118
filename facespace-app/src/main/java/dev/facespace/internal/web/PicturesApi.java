package dev.facespace.internal.web;

import dev.facespace.album.Album;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.internal.store.Enrolments;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Shows a face, its photo and its clip. They are asked for by the face's id, never by path. An
 * enrolled face outside the album has the pixels that the gallery keeps for its photo.
 */
final class PicturesApi {
  /** Twice a tile's width, for dense screens. */
  private static final int FACE_SIDE = 240;

  /** Whole photos up to this size are thumbnails too. */
  private static final int LARGEST_KEPT = 512;

  /**
   * Pixels that show a face.
   *
   * @param key changes with them
   */
  private record Original(String key, Supplier<Image> picture, Optional<Face> face) {
    Face faceIn(Image image) {
      return face.orElse(Face.whole(image));
    }

    byte[] faceJpeg() {
      Image photo = picture.get();
      return Call.jpeg(Album.thumbnail(photo, faceIn(photo), FACE_SIDE));
    }
  }

  /** Bounds the photos in memory. On the library's workers, they would queue behind a scan. */
  private final Semaphore decoders =
      new Semaphore(Runtime.getRuntime().availableProcessors(), true);

  private final ServedGallery served;
  private final ThumbnailCache thumbnails;

  PicturesApi(ServedGallery served, ThumbnailCache thumbnails) {
    this.served = served;
    this.thumbnails = thumbnails;
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/photos/{id}", this::describe),
        Route.get("/api/photos/{id}/face", call -> sendFace(call, quickest(call.id("id")))),
        Route.get(
            "/api/photos/{id}/picture",
            call -> sendPhoto(call, whole(call.id("id")), call.count("side", Integer.MAX_VALUE))),
        Route.get("/api/photos/{id}/clip", this::sendClip),
        Route.get("/api/album/faces/{face}", call -> sendFace(call, inAlbum(call.id("face")))),
        Route.get(
            "/api/album/faces/{face}/photo",
            call -> sendPhoto(call, inAlbum(call.id("face")), IdentifyApi.PREVIEW.width())));
  }

  private Optional<PhotoFile> file(long id) {
    return served.read(shown -> shown.file(id));
  }

  private static PhotoFile present(PhotoFile file) {
    if (!file.seemsUnchanged()) {
      throw Problem.gone(file.file());
    }
    return file;
  }

  private Optional<Original> fromFile(long id) {
    return file(id)
        .map(PicturesApi::present)
        .map(
            file ->
                new Original(
                    file.digest() + " " + file.seconds(),
                    () -> VideoDecoder.picture(file.file(), file.seconds()),
                    Optional.of(Objects.requireNonNull(file.faces().get(id)))));
  }

  /** A gallery of format 1 has only the aligned crop. */
  private Optional<Original> fromGallery(long id) {
    Optional<Enrolments.StoredPixels> stored =
        served.read(s -> s.enrolled(id).flatMap(any -> s.tables().enrolments().pixels(id)));
    return stored.map(
        pixels ->
            new Original(
                "enrolled " + id,
                () -> Image.decode(pixels.cutout().map(c -> c.jpeg()).orElse(pixels.crop()), ""),
                pixels.cutout().map(cutout -> cutout.face())));
  }

  private Original inAlbum(long id) {
    return fromFile(id).orElseThrow(() -> ShownFaces.none(id));
  }

  private Original quickest(long id) {
    return fromGallery(id).orElseGet(() -> inAlbum(id));
  }

  private Original whole(long id) {
    return fromFile(id).or(() -> fromGallery(id)).orElseThrow(() -> ShownFaces.none(id));
  }

  private <T> T inTurn(Supplier<T> work) {
    decoders.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      decoders.release();
    }
  }

  private void sendFace(Call call, Original original) {
    call.replyJpeg(
        thumbnails.get(
            original.key() + original.face().map(Face::box), () -> inTurn(original::faceJpeg)));
  }

  private void sendPhoto(Call call, Original original, int side) {
    Size bounds = new Size(side, side);
    Supplier<byte[]> jpeg =
        () -> inTurn(() -> Call.jpeg(original.picture().get().fittedInto(bounds)));
    call.replyJpeg(side <= LARGEST_KEPT ? thumbnails.get(original.key() + side, jpeg) : jpeg.get());
  }

  private void sendClip(Call call) {
    long id = call.id("id");
    PhotoFile clip =
        file(id)
            .filter(file -> file.seconds().isPresent())
            .map(PicturesApi::present)
            .orElseThrow(() -> ShownFaces.none(id));
    try {
      // Browsers know a video by its content.
      call.context()
          .writeSeekableStream(Files.newInputStream(clip.file()), "video/mp4", clip.size());
    } catch (IOException e) {
      throw Problem.gone(clip.file());
    }
  }

  /** The face's own members, the picture's size, and each face in it with its box. */
  private void describe(Call call) {
    long id = call.id("id");
    boolean missing = file(id).filter(file -> !file.seemsUnchanged()).isPresent();
    Optional<Original> original = missing ? Optional.empty() : Optional.of(whole(id));
    Optional<Image> picture = original.map(one -> inTurn(one.picture()));
    Json answer =
        served.read(
            shown -> {
              List<Entry> together = shown.seenWith(id);
              List<Json> faces =
                  together.isEmpty()
                      ? List.of(
                          boxed(shown.describe(id), original.flatMap(s -> picture.map(s::faceIn))))
                      : together.stream().map(face -> boxed(shown, face)).toList();
              return shown.describe(id).put("faces", faces);
            });
    picture.map(IdentifyApi::withSize).ifPresent(answer::putAll);
    call.reply(answer);
  }

  /** Copies of a photo may differ in size, so the box is that in the file which is shown. */
  private static Json boxed(ShownFaces shown, Entry face) {
    return boxed(
        shown.describe(face), shown.file(face.id()).map(file -> file.faces().get(face.id())));
  }

  private static Json boxed(Json description, Optional<Face> face) {
    return description.put("box", face.map(one -> Answers.box(one.box())));
  }
}
