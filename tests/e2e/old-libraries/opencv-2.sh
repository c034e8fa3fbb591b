#!/usr/bin/env bash
# OpenCV 2's constants, headers and libraries are found in OpenCV 4, unless the project has such a constant too.
. "$(dirname "$0")/../common.bash"

headers=/usr/include/opencv4
[ -e $headers/opencv2/imgproc/types_c.h ] || skip 'OpenCV 4 is not installed'
need_library libopencv_core.so
write swap.cpp '#include <opencv2/imgproc/imgproc.hpp>' 'int main() {' 'cv::Mat pixel(1, 1, CV_8UC3, cv::Scalar(1, 2, 3)), swapped;' \
    'cv::cvtColor(pixel, swapped, CV_BGR2RGBA);' 'return swapped.data[0] != 3 || swapped.data[3] != 255 || CV_AA != cv::LINE_AA; }'
mends cudacc-c++ -I$headers swap.cpp -lopencv_core -lopencv_legacy -lopencv_gpu -o app
said CV_BGR2RGBA 'dropped -lopencv_legacy' -lopencv_imgproc
./app

write drawing.h '#define CV_AA 8'
refuses cudacc-c++ -I$headers -c swap.cpp
said drawing.h:1

write image.cpp '#include <opencv/cxcore.h>' 'int main() { return cvCreateImage(cvSize(5, 2), IPL_DEPTH_8U, 1)->width != 5; }'
mends cudacc-c++ -I$headers image.cpp -lcxcore -o app
./app
