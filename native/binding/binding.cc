#include "binding/binding.h"

#include <climits>
#include <cmath>
#include <map>

namespace exovet::binding {
namespace {

std::map<std::string, Kernel>& kernels() {
  static std::map<std::string, Kernel> byName;
  return byName;
}

Napi::Object exportKernels(Napi::Env env, Napi::Object exports) {
  for (const auto& [name, kernel] : kernels()) {
    const auto call = [kernel = kernel](const Napi::CallbackInfo& info) -> Napi::Value {
      Result result(info.Env());
      kernel(Arguments(info[0]), result);
      return result.value();
    };
    exports.Set(name, Napi::Function::New(env, call, name));
  }
  return exports;
}

}  // namespace

Export::Export(const char* name, Kernel kernel) { kernels()[name] = kernel; }

Arguments::Arguments(Napi::Value value) {
  require(value.IsObject(), "a kernel's arguments must be an object");
  object_ = value.As<Napi::Object>();
}

void Arguments::refuse(const char* name, const char* expected) {
  throw std::invalid_argument(std::string(name) + " must be " + expected);
}

bool Arguments::has(const char* name) const {
  const Napi::Value value = object_.Get(name);
  return !value.IsUndefined() && !value.IsNull();
}

double Arguments::number(const char* name) const {
  const Napi::Value value = object_.Get(name);
  if (!value.IsNumber() || !std::isfinite(value.As<Napi::Number>().DoubleValue())) refuse(name, "a finite number");
  return value.As<Napi::Number>().DoubleValue();
}

int Arguments::integer(const char* name) const {
  const double value = number(name);
  if (value != std::floor(value) || std::abs(value) > INT_MAX) refuse(name, "a 32-bit integer");
  return static_cast<int>(value);
}

bool Arguments::flag(const char* name) const { return object_.Get(name).ToBoolean(); }

std::string Arguments::text(const char* name) const {
  const Napi::Value value = object_.Get(name);
  if (!value.IsString()) refuse(name, "a string");
  return value.As<Napi::String>();
}

Arguments Arguments::object(const char* name) const {
  const Napi::Value value = object_.Get(name);
  if (!value.IsObject()) refuse(name, "an object");
  return Arguments(value);
}

std::vector<Arguments> Arguments::list(const char* name) const {
  const Napi::Value value = object_.Get(name);
  if (!value.IsArray()) refuse(name, "an array");
  const auto array = value.As<Napi::Array>();
  std::vector<Arguments> items;
  for (uint32_t index = 0; index < array.Length(); ++index) items.emplace_back(array.Get(index));
  return items;
}

void Result::number(const char* name, double value) { object_.Set(name, value); }

void Result::flag(const char* name, bool value) { object_.Set(name, value); }

void Result::text(const char* name, const std::string& value) { object_.Set(name, value); }

Result Result::object(const char* name) {
  Result child(object_.Env());
  object_.Set(name, child.object_);
  return child;
}

std::vector<Result> Result::list(const char* name, size_t size) {
  auto array = Napi::Array::New(object_.Env(), size);
  std::vector<Result> items;
  for (uint32_t index = 0; index < size; ++index) array.Set(index, items.emplace_back(object_.Env()).object_);
  object_.Set(name, array);
  return items;
}

NODE_API_MODULE(exovet, exportKernels)

}  // namespace exovet::binding
