FROM golang:1.26 AS build
# An image pulled long ago may be older than go.mod asks. This lets it fetch the right Go.
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go generate ./host/internal/webclient
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X ridgeline/host/internal/cli.version=$VERSION" -o /ridgelined ./cmd/ridgelined

# Alpine has certificates, and the shell and wget that docker-compose.yml uses.
FROM alpine:3.22
# A new volume takes its owner from the folder that it is first mounted on.
RUN adduser -D -u 10001 ridgeline && install -d -o ridgeline /secrets/database /secrets/key /secrets/bus
COPY --from=build /ridgelined /usr/local/bin/ridgelined
USER 10001
EXPOSE 7770 7771 9100
ENTRYPOINT ["ridgelined"]
CMD ["--help"]
