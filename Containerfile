# loopscope in a browser, on any system with Docker or Podman:
#   docker build -f Containerfile -t loopscope .
#   docker run --rm -it -p 127.0.0.1:8517:8517 -v loopscope-work:/home/student loopscope
# tests/install/container carries out these steps without either.
FROM docker.io/library/debian:12-slim

COPY cmake/packages.sh /usr/src/loopscope/cmake/packages.sh
RUN bash -c 'source /usr/src/loopscope/cmake/packages.sh && install_packages "${product_packages[@]}"' \
 && apt-get clean

COPY . /usr/src/loopscope
RUN cmake -S /usr/src/loopscope -B /tmp/build -G Ninja && cmake --build /tmp/build \
 && cmake --install /tmp/build && rm -rf /tmp/build

RUN ldconfig && useradd --create-home --shell /bin/bash student
USER student
# All that the student writes, and their progress, is in this folder.
WORKDIR /home/student
VOLUME /home/student

EXPOSE 8517
ENTRYPOINT ["loopscope", "serve", "--host", "0.0.0.0"]
