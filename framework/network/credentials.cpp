#include "credentials.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <openssl/pem.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <skerry/detail/text.hpp>
#include <skerry/error.hpp>

#include "files/open_file.hpp"

namespace skerry::detail {
namespace {

template <auto release>
struct Releaser {
  void operator()(auto* object) const { release(object); }
};

using Buffer = std::unique_ptr<BIO, Releaser<BIO_free>>;
using Certificate = std::unique_ptr<X509, Releaser<X509_free>>;
using Key = std::unique_ptr<EVP_PKEY, Releaser<EVP_PKEY_free>>;

constexpr std::size_t largestFile = std::size_t{64} << 10U;

void require(bool done) {
  if (!done) throw Error{"OpenSSL cannot make credentials"};
}

bool areCredentials(const std::string& text) {
  const auto open = [&text] {
    return Buffer{BIO_new_mem_buf(text.data(), static_cast<int>(text.size()))};
  };
  // Without it, OpenSSL would ask at the terminal.
  const auto noPassword = [](char*, int, int, void*) { return -1; };
  const Key key{PEM_read_bio_PrivateKey(open().get(), nullptr, noPassword, nullptr)};
  const Certificate certificate{PEM_read_bio_X509(open().get(), nullptr, noPassword, nullptr)};
  return key && certificate && X509_verify(certificate.get(), key.get()) == 1 &&
         X509_check_private_key(certificate.get(), key.get()) == 1;
}

}  // namespace

std::string makeCredentials() {
  const Key key{EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")};
  const Certificate owner{X509_new()};
  const Buffer pem{BIO_new(BIO_s_mem())};
  require(key && owner && pem);

  X509* certificate = owner.get();
  X509_NAME* name = X509_get_subject_name(certificate);
  const auto* commonName = reinterpret_cast<const unsigned char*>("Skerry");
  require(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, commonName, -1, -1, 0) == 1);
  require(X509_set_issuer_name(certificate, name) == 1);
  require(ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) == 1);
  // Valid at all times, so that no host's clock matters.
  require(ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "19700101000000Z") == 1);
  require(ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1);
  require(X509_set_pubkey(certificate, key.get()) == 1);
  require(X509_sign(certificate, key.get(), nullptr) > 0);

  require(PEM_write_bio_X509(pem.get(), certificate) == 1);
  require(PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) ==
          1);
  char* text = nullptr;
  const long size = BIO_get_mem_data(pem.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

void writeNewCredentials(const std::string& file) {
  const auto refusal = [&file](int cause) {
    return OptionError{fmt::format("--make-credentials: cannot make {}: {}", inQuotes(file),
                                   systemsReason(cause))};
  };
  const std::string text = makeCredentials();
  const int descriptor =
      open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw refusal(errno);
  const bool written = dprintf(descriptor, "%s", text.c_str()) == std::ssize(text);
  if (close(descriptor) != 0 || !written) {
    const int cause = errno;
    unlink(file.c_str());
    throw refusal(cause);
  }
}

std::string readCredentials(const std::string& file) {
  const auto refusal = [&file](std::string_view cause) {
    return OptionError{fmt::format("--credentials: cannot use {}: {}", inQuotes(file), cause)};
  };
  const OpenFile in{std::fopen(file.c_str(), "rbe")};
  struct stat status{};
  if (!in || fstat(fileno(in.get()), &status) != 0) throw refusal(systemsReason());
  std::string text(largestFile, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), in.get()));
  if (std::ferror(in.get()) != 0) throw refusal(systemsReason());
  if (!areCredentials(text)) throw refusal("it was not made by --make-credentials");
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw refusal("other users have access to it; make new credentials, or run chmod 600 on it");
  }
  return text;
}

}  // namespace skerry::detail
