// A kernel takes one object of named arguments and returns one object. Typed arrays cross without a copy.
#pragma once

#include <napi.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/span.h"

namespace exovet::binding {

class Arguments {
 public:
  explicit Arguments(Napi::Value value);

  bool has(const char* name) const;
  double number(const char* name) const;
  int integer(const char* name) const;
  bool flag(const char* name) const;
  std::string text(const char* name) const;
  Arguments object(const char* name) const;
  std::vector<Arguments> list(const char* name) const;

  template <typename T>
  Span<const T> array(const char* name) const {
    const Napi::Value value = object_.Get(name);
    if (!value.IsTypedArray() || value.As<Napi::TypedArray>().TypedArrayType() != typeOf(T{})) {
      refuse(name, "a typed array of the right kind");
    }
    const auto array = value.As<Napi::TypedArrayOf<T>>();
    return {array.Data(), array.ElementLength()};
  }

  // Empty where the argument is absent or null.
  template <typename T>
  Span<const T> optionalArray(const char* name) const {
    return has(name) ? array<T>(name) : Span<const T>();
  }

 private:
  static napi_typedarray_type typeOf(double) { return napi_float64_array; }
  static napi_typedarray_type typeOf(float) { return napi_float32_array; }
  static napi_typedarray_type typeOf(int32_t) { return napi_int32_array; }
  static napi_typedarray_type typeOf(uint32_t) { return napi_uint32_array; }
  static napi_typedarray_type typeOf(uint8_t) { return napi_uint8_array; }
  [[noreturn]] static void refuse(const char* name, const char* expected);

  Napi::Object object_;
};

class Result {
 public:
  explicit Result(Napi::Env env) : object_(Napi::Object::New(env)) {}

  void number(const char* name, double value);
  void flag(const char* name, bool value);
  void text(const char* name, const std::string& value);
  Result object(const char* name);
  std::vector<Result> list(const char* name, size_t size);

  // A zeroed array that JavaScript owns, for the core to fill in place.
  template <typename T>
  Span<T> array(const char* name, size_t size) {
    auto array = Napi::TypedArrayOf<T>::New(object_.Env(), size);
    object_.Set(name, array);
    return {array.Data(), size};
  }

  template <typename T>
  void copy(const char* name, const std::vector<T>& values) {
    std::copy(values.begin(), values.end(), array<T>(name, values.size()).begin());
  }

  Napi::Object value() const { return object_; }

 private:
  Napi::Object object_;
};

using Kernel = void (*)(const Arguments&, Result&);

// A static one exports a kernel: `const Export detrendExport("detrend", &detrendKernel);`
struct Export {
  Export(const char* name, Kernel kernel);
};

}  // namespace exovet::binding
