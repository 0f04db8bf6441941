{
  "targets": [
    {
      "target_name": "exovet",
      "sources": ["<!@(node scripts/list-addon-sources.js)"],
      "include_dirs": ["native"],
      "defines": ["NAPI_VERSION=8"],
      "dependencies": ["<!(node -p \"require('node-addon-api').targets\"):node_addon_api_except_all"],
      "cflags_cc": ["-std=c++17", "-O3", "-fopenmp-simd", "-fno-math-errno", "-fno-trapping-math", "-ffp-contract=fast"],
      "xcode_settings": {
        "CLANG_CXX_LANGUAGE_STANDARD": "c++17",
        "OTHER_CPLUSPLUSFLAGS": ["-O3", "-fopenmp-simd", "-fno-math-errno", "-fno-trapping-math"]
      }
    }
  ]
}
