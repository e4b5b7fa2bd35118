package dev.facespace.app.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_FRAME_CROPPING;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;

/** Applies the crop, turn and mirroring that a container asks for. */
final class Display {
  private Display() {}

  static Image shown(Image stored, AVPacketSideData sideData, int count) {
    Box kept =
        find(sideData, count, AV_PKT_DATA_FRAME_CROPPING)
            .map(margins -> inside(stored.size(), margins.order(ByteOrder.LITTLE_ENDIAN)))
            .filter(box -> box.area() > 0)
            .orElse(Box.of(stored.size()));
    Affine turn =
        find(sideData, count, AV_PKT_DATA_DISPLAYMATRIX)
            .map(matrix -> quarterTurn(matrix.order(ByteOrder.nativeOrder())))
            .orElse(Affine.IDENTITY);
    Box turned = turn.bounds(kept);
    return stored.warp(
        turn.then(Affine.translation(-turned.x(), -turned.y())),
        new Size((int) turned.width(), (int) turned.height()));
  }

  /** The margins are top, bottom, left and right. */
  private static Box inside(Size size, ByteBuffer margins) {
    Box fromTopLeft = new Box(margins.getInt(8), margins.getInt(0), size.width(), size.height());
    Box fromBottomRight =
        new Box(-margins.getInt(12), -margins.getInt(4), size.width(), size.height());
    return fromTopLeft.intersection(fromBottomRight).clippedTo(size);
  }

  /** The display matrix is 3×3 in 16.16 fixed point, and acts on row vectors. */
  private static Affine quarterTurn(ByteBuffer matrix) {
    return new Affine(unit(matrix, 0), unit(matrix, 3), 0, unit(matrix, 1), unit(matrix, 4), 0);
  }

  private static int unit(ByteBuffer matrix, int index) {
    return Integer.signum(matrix.getInt(Integer.BYTES * index) / 0x8000);
  }

  private static Optional<ByteBuffer> find(AVPacketSideData sideData, int count, int type) {
    return Optional.ofNullable(av_packet_side_data_get(sideData, count, type))
        .map(found -> found.data().capacity(found.size()).asByteBuffer());
  }
}
