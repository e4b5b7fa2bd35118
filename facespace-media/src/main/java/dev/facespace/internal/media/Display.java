package dev.facespace.internal.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;

/** The quarter turns and mirroring that bring a stored picture upright. */
public final class Display {
  private Display() {}

  /** What a video's container asks for, to the nearest quarter turn. */
  public static Affine turnOf(AVCodecParameters coded) {
    AVPacketSideData data =
        av_packet_side_data_get(
            coded.coded_side_data(), coded.nb_coded_side_data(), AV_PKT_DATA_DISPLAYMATRIX);
    if (data == null) {
      return Affine.IDENTITY;
    }
    // The matrix is 3×3, and acts on row vectors.
    IntBuffer matrix =
        data.data()
            .capacity(data.size())
            .asByteBuffer()
            .order(ByteOrder.nativeOrder())
            .asIntBuffer();
    return Math.abs((long) matrix.get(1)) > Math.abs((long) matrix.get(0))
        ? new Affine(0, sign(matrix.get(3)), 0, sign(matrix.get(1)), 0, 0)
        : Affine.scaling(sign(matrix.get(0)), sign(matrix.get(4)));
  }

  private static int sign(int value) {
    return value < 0 ? -1 : 1;
  }

  public static Image turned(Image picture, Affine turn) {
    Box bounds = turn.bounds(Box.of(picture.size()));
    return picture.warp(
        turn.then(Affine.translation(-bounds.x(), -bounds.y())),
        new Size((int) bounds.width(), (int) bounds.height()));
  }
}
